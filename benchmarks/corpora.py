"""The corpora that the benchmarks use, and the length at which each is summarized, and tables."""

from extrait.reading.corpus import Fields, read_corpus

LENGTHS = {
    "en/cnn": {"sentences": 3},
    "fr/orangesum": {"sentences": 2},
    "en/pmc-rct": {"words": 270},
    "en/ectsum": {"words": 60},
    "fr/cour-des-comptes": {"words": 550},
    "en/uk-abs": {"words": 1000},
    "de/klexikon": {"words": 300},
    "en/scisummnet": {"words": 120},
    "fr/taln": {"words": 120},
    "ru/scientific-papers": {"words": 100},
    "en/pubmed-sample": {"words": 200},
}


def records(corpora, name, split):
    return list(read_corpus([corpora / name / f"{split}.jsonl.xz"], Fields()))


def header(*names):
    print("|", " | ".join(names), "|\n" + "|---" * len(names) + "|")
