"""Scoring a model during training, through the same path that users call."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from extrait.metrics.rouge import rouge
from extrait.models.folder import Model
from extrait.selection.length import Length
from extrait.selection.summary import Request, make_summary
from extrait.text.characters import count_words
from extrait.training.data import Corpus

_METRICS = ("rouge1", "rouge2")
# Under this, a cap would judge which sentences are short more than which matter.
_LEAST_WORDS = 50


@dataclass(frozen=True)
class Validation:
    """Mean F1 on one corpus's validation records, with summaries as long as its references."""

    words: int
    rouge1: float
    rouge2: float


def validate(model: Model, corpus: Corpus) -> Validation:
    records, scorer = corpus.validation, model.scorer()
    words = max(round(fmean(count_words(each.references[0]) for each in records)), _LEAST_WORDS)
    scores = []
    for record in records:
        summary = make_summary([record.document()], scorer, Request(Length(words=words)))
        scores.append(rouge(summary, record.references, summary.language, metrics=_METRICS))
    return Validation(words, *(fmean(each[name].fmeasure for each in scores) for name in _METRICS))


def overall(validations: Sequence[Validation]) -> float:
    """Return the figure by which the best weights are chosen. Every corpus counts the same."""
    return fmean((each.rouge1 + each.rouge2) / 2 for each in validations)
