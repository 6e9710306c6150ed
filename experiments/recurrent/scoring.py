"""Scoring a system on a test set, at our length and in the paper's likely manner."""

from copy import deepcopy
from dataclasses import dataclass

from experiments.results import METRICS, columns
from extrait import rouge
from extrait.metrics.oracle import oracle_scorer
from extrait.scoring.scorer import Manner, Scorer
from extrait.selection.candidates import Candidates
from extrait.selection.greedy import ROUNDS, select
from extrait.selection.length import Budget, Length
from extrait.selection.summary import Request, make_summary
from extrait.text.analysis import Analysis


@dataclass(frozen=True)
class TestSet:
    records: list
    length: Length
    words_to_pass: int


def score(scorer, test):
    """Return each document's scores, and the places picked. No scorer means the oracle."""
    usual, passing, places = [], [], []
    for record in test.records:
        document = record.document()
        own = scorer or oracle_scorer(record.references[0], document.language)
        analysis = Analysis([document])
        [gains] = own.gains(analysis)
        scored_once = Scorer(lambda _, gains=gains: [deepcopy(gains)], own.manner)
        summary = make_summary(document, scored_once, Request(test.length, selection="plain"))
        longer = _until_passed(analysis, gains, test.words_to_pass)
        for scores, text in ((usual, summary.text), (passing, longer)):
            scores.append(rouge(text, record.references, document.language, metrics=METRICS))
        places.append([sentence.index for sentence in summary.sentences])
    return {"usual": columns(usual), "passing": columns(passing), "places": places}


def _until_passed(analysis, gains, words):
    """Add sentences in the order of choice until the summary is longer than `words`."""
    budget = Budget(ROUNDS, in_words=False, exact=True)
    order = select(Candidates(analysis), gains, budget, Manner.PLAIN)
    count = 1 + (analysis.word_counts[order].cumsum() <= words).sum()
    sentences = (analysis.documents[0].sentence(place) for place in sorted(order[:count]))
    return "\n".join(" ".join(sentence.text.split()) for sentence in sentences)
