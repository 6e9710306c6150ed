"""Scoring a model during training, through the same path that users call."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from extrait.metrics.rouge import rouge
from extrait.scoring.scorer import Scorer
from extrait.selection.length import Length
from extrait.selection.summary import Request, make_summary
from extrait.text.characters import count_words
from extrait.text.sentences import split_sentences
from extrait.training.data import Corpus

_METRICS = ("rouge1", "rouge2")
# Under this many words, a cap would judge which sentences are short more than which matter.
_SHORTEST_CAP = 100


@dataclass(frozen=True)
class Validation:
    """Mean F1 on one corpus's validation records, with summaries as long as its references."""

    length: Length
    rouge1: float
    rouge2: float


def validate(scorer: Scorer, corpus: Corpus) -> Validation:
    records = corpus.validation
    length = _usual_length([record.references[0] for record in records])
    scores = []
    for record in records:
        summary = make_summary(record.document(), scorer, Request(length))
        scores.append(rouge(summary, record.references, summary.language, metrics=_METRICS))
    return Validation(length, *(fmean(each[name].fmeasure for each in scores) for name in _METRICS))


def _usual_length(references: Sequence[str]) -> Length:
    words = round(fmean(map(count_words, references)))
    if words >= _SHORTEST_CAP:
        return Length(words=words)
    return Length(sentences=round(fmean(len(split_sentences(each)) for each in references)))


def overall(validations: Sequence[Validation]) -> float:
    """Return the figure by which the best weights are chosen. Every corpus counts the same."""
    return fmean((each.rouge1 + each.rouge2) / 2 for each in validations)
