"""The corpora that the benchmarks use, the length and the score of their summaries, and tables."""

from statistics import fmean

from extrait import rouge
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


def mean_rouge(summaries, corpus, language):
    """Return the mean ROUGE-1 and ROUGE-2 F1, from 0 to 100."""
    metrics = ("rouge1", "rouge2")
    scores = [
        rouge(summary, record.references, language, metrics=metrics)
        for summary, record in zip(summaries, corpus, strict=True)
    ]
    return [100 * fmean(each[metric].fmeasure for each in scores) for metric in metrics]


def row(*values):
    print("|", " | ".join(map(str, values)), "|", flush=True)


def header(*names):
    row(*names)
    print("|---" * len(names) + "|")
