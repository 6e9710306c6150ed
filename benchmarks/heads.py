"""What probing heads costs beside the model's forward passes, and its memory as the corpus grows.

python benchmarks/heads.py TREEBANK [--model M] [--sentences 300]

The forward passes are those of the same run, on batches of sentences of like length.
"""

import argparse
import re
import time
from itertools import cycle, islice
from pathlib import Path

import torch

from extrait.analysis.attention import Attention
from extrait.analysis.heads import probe_heads
from extrait.reading.conllu import read_conllu

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--model", default="distilbert/distilbert-base-multilingual-cased")
    parser.add_argument("--sentences", type=int, default=300, help="in the smaller run")
    given = parser.parse_args()
    torch.set_num_threads(1)
    model, marks = Attention(given.model, "cpu"), []
    model.network.register_forward_pre_hook(lambda *_: marks.append(-time.process_time()))
    model.network.register_forward_hook(lambda *_: marks.append(time.process_time()))
    print("| Sentences | Seconds | × the forward passes | Peak MB |\n|---|---|---|---|")
    for count in (given.sentences, 10 * given.sentences):
        marks.clear()
        parses = (parse for path in cycle([given.treebank]) for parse in read_conllu(path))
        start = time.process_time()
        probe_heads([model], islice(parses, count))
        seconds = time.process_time() - start
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
        print(f"| {count:,} | {seconds:.1f} | {seconds / sum(marks):.2f} | {peak:.0f} |")
