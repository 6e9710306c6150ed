"""The peak memory of an epoch of `avg-seq2seq`, on some papers and on ten times as many.

python benchmarks/training_memory.py CORPORA [--documents 500]

The papers are pmc-rct's, over and over, each time with another first sentence.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from corpora import records


def peak_megabytes(papers, count):
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "papers.jsonl")
        with data.open("w") as file:
            for number, paper in enumerate(islice(cycle(papers), count)):
                text = f"This is paper {number}.\n\n{paper.source}"
                file.write(json.dumps({"text": text, "summary": paper.references[0]}) + "\n")
        command = ["train", "avg-seq2seq", "--data", data, "--output", Path(folder, "model")]
        settings = ["--workers=1", "--set=epochs=1", "--set=validation.max_documents=10"]
        process = subprocess.Popen(
            [sys.executable, "-m", "extrait", *command, *settings], stdout=sys.stderr
        )
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--documents", type=int, default=500)
    given = parser.parse_args()
    some = records(given.corpora, "en/pmc-rct", "train")[: given.documents]
    print("| Papers | Peak MB |\n|---|---|")
    for size in (given.documents, 10 * given.documents):
        print(f"| {size:,} | {peak_megabytes(some, size):.0f} |", flush=True)
