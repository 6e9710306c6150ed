"""Fifty summaries drawn across the corpora, to be read for junk and for leaning sentences.

python benchmarks/samples.py CORPORA [--model M] [--split test] [--seed N]

Each sentence has its place in the document, so that a reader sees which are neighbours.
"""

import argparse
import random
from pathlib import Path

from corpora import LENGTHS, records

import extrait

DRAWN = {
    "en/cnn": 10,
    "fr/orangesum": 10,
    "en/pmc-rct": 5,
    "en/ectsum": 5,
    "fr/cour-des-comptes": 3,
    "en/scisummnet": 5,
    "fr/taln": 5,
    "ru/scientific-papers": 3,
    "de/klexikon": 2,
    "en/uk-abs": 2,
}
MOST_WORDS = 150

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", default="test")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    summarizer, draws = extrait.load(given.model), random.Random(given.seed)
    for name, count in DRAWN.items():
        length = {unit: min(amount, MOST_WORDS) for unit, amount in LENGTHS[name].items()}
        for record in draws.sample(records(given.corpora, name, given.split), count):
            print(f"# {name} {record.id}")
            for sentence in summarizer.summarize(record.source, **length).sentences:
                print(f"[{sentence.index}]", *sentence.text.split())
