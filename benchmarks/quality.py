"""ROUGE-1 / ROUGE-2 F1 on each corpus, and on questions about meetings.

python benchmarks/quality.py CORPORA [--split test] [--model M ...]

The last two columns are the bundled model with plain selection, and with each text under its title.
"""

import argparse
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from corpora import LENGTHS, header, records, row

from extrait.metrics.evaluation import aggregate, given_system, model_system, score_documents
from extrait.selection.candidates import Candidates
from extrait.selection.length import Length
from extrait.selection.query import bm25
from extrait.text.analysis import Analysis

QUERY_WORDS = 70


def cells(corpus, systems):
    results = aggregate(score_documents(corpus, systems)).systems.values()
    return [
        " / ".join(f"{100 * each.metrics[name].fmeasure.mean:.1f}" for name in ("rouge1", "rouge2"))
        for each in results
    ]


def by_bm25(record):
    """Fill the cap with the sentences that match the query best."""
    document = record.document()
    candidates = Candidates(Analysis([document]))
    chosen, room = [], QUERY_WORDS
    for index in np.argsort(-bm25(candidates, record.query), kind="stable"):
        if candidates.word_counts[index] <= room:
            chosen.append(index)
            room -= candidates.word_counts[index]
    return "\n".join(document.sentence(index).text for index in sorted(chosen))


def corpus_table(corpora, split, models):
    header("Corpus", "Length", "Documents", *models, "default, plain", "default, titled")
    for name, length in LENGTHS.items():
        if (corpora / name / f"{split}.jsonl.xz").exists():
            systems = {
                m: model_system(m, Length(**length), "readable", use_queries=False) for m in models
            }
            # Scored by the corpus's language, whatever detection makes of an odd document.
            corpus = [replace(each, language=name[:2]) for each in records(corpora, name, split)]
            plain = model_system("default", Length(**length), "plain", use_queries=False)
            found = cells(corpus, systems | {"plain": plain})
            titled = [each.under_its_title() for each in corpus if each.title]
            default = model_system("default", Length(**length), "readable", use_queries=False)
            found += cells(titled, {"default": default}) if len(titled) == len(corpus) else [""]
            [(unit, amount)] = length.items()
            row(name, f"{amount} {unit}", len(corpus), *found)


def query_table(corpora, split):
    corpus = [each for each in records(corpora, "en/qmsum", split) if "specific" in each.id]
    length = Length(words=QUERY_WORDS)
    systems = {
        "default, no query": model_system("default", length, "readable", use_queries=False),
        "BM25": given_system(map(by_bm25, corpus)),
        **{
            name: model_system(name, length, "readable", use_queries=True)
            for name in ("biased-textrank", "default")
        },
    }
    header("Corpus", "Queries", *systems)
    row("en/qmsum", len(corpus), *cells(corpus, systems))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", action="append")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    models = arguments.model or ["lead", "lexrank", "oracle", "default"]
    corpus_table(arguments.corpora, arguments.split, models)
    print()
    query_table(arguments.corpora, arguments.split)
