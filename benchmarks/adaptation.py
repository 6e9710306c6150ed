"""Word pieces a second of `extrait adapt`, on one core, beside a stock transformers loop.

python benchmarks/adaptation.py CORPORA [--model M] [--steps 2]

Both take batches of 10 sequences of 256 pieces. The stock loop is given packed sequences too, as
the library's own example script makes them, and mixed precision where we use it, so that the ratio
owes nothing to either.
"""

import argparse
import tempfile
import time
from itertools import islice
from pathlib import Path

import torch
from transformers import DataCollatorForLanguageModeling

from extrait.neural.precision import mixed
from extrait.neural.pretrained import load_masked_model, load_tokenizer
from extrait.reading.corpus import Fields
from extrait.reading.unlabelled import read_documents
from extrait.render.progress import progress_bars
from extrait.training.adapt import packed
from extrait.training.examples import Examples
from extrait.training.loop import Loop, Verdict, start_accelerator
from extrait.training.masked import MaskedTrainee
from extrait.training.recipe import load_step
from extrait.training.workshop import Workshop

BATCH, WINDOW = 10, 256


def stock(name, windows):
    """Return the seconds of each step."""
    model, tokenizer = load_masked_model(name).train(), load_tokenizer(name)
    collate = DataCollatorForLanguageModeling(tokenizer)
    optimizer, seconds = torch.optim.AdamW(model.parameters(), 5e-5, fused=True), []
    for first in range(0, len(windows), BATCH):
        start = time.process_time()
        batch = collate([each["pieces"].tolist() for each in windows[first : first + BATCH]])
        with mixed(model.device):
            loss = model(**batch).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        seconds.append(time.process_time() - start)
    return seconds


class _Unsaved(Loop):
    def _save(self):
        """A checkpoint at every step would only make the benchmark long."""


def ours(name, windows, dropout):
    changes = {"epochs": 1, "validate_every": 1, "dropout": dropout, "device": "cpu"}
    settings = load_step("adapt", changes)
    trainee = MaskedTrainee(load_masked_model(name), load_tokenizer(name), settings)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        workshop = Workshop(start_accelerator(settings), progress_bars(quiet=True), work, work)
        examples = [Examples.write(work / "windows", windows)]
        loop = _Unsaved(trainee, examples, settings, lambda *_: Verdict(0, ""), workshop)
        return [entry["processor_seconds"] for entry in loop.run(judge_first=False)]


def first_windows(corpora, name, count):
    documents = read_documents([corpora / "fr/cour-des-comptes-unlabelled"], Fields())
    stream = packed((each.text for each in documents), load_tokenizer(name), WINDOW)
    return list(islice(stream, count))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="distilbert/distilbert-base-multilingual-cased")
    parser.add_argument("--steps", type=int, default=2)
    given = parser.parse_args()
    torch.set_num_threads(1)
    some = first_windows(given.corpora, given.model, BATCH * given.steps)
    rates = {
        "Stock loop": stock(given.model, some),
        "`adapt`": ours(given.model, some, False),
        "`adapt`, `dropout=true`": ours(given.model, some, True),
    }
    print("| Loop | Pieces/s | Ratio |\n|---|---|---|")
    for loop, seconds in rates.items():
        ratio = min(rates["Stock loop"]) / min(seconds)
        print(f"| {loop} | {BATCH * WINDOW / min(seconds):.0f} | {ratio:.2f} |")
