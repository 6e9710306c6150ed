"""Counts of right answers to one relation, and what they show. No question is kept."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from extrait.analysis.questions import DIRECTIONS, OFFSETS, Questions
from extrait.arrays import BoolArray, FloatArray
from extrait.metrics.intervals import CONFIDENCE

CHOOSING, SCORING = 0, 1


@dataclass(frozen=True)
class HeadScore:
    """The best head of the choosing part, as it does on the scoring part."""

    layer: int
    head: int
    """Both count from 1, as the papers do."""
    direction: str
    accuracy: float
    interval: tuple[float, float]
    p_value: float | None
    """Of its accuracy differing from that of the first model's head."""
    accuracies: FloatArray
    """(DIRECTIONS, layers, heads)"""


@dataclass(frozen=True)
class RelationResult:
    chosen_on: int
    count: int
    offset: int
    """The fixed offset that does best on the choosing part."""
    baselines: dict[str, float]
    heads: list[HeadScore]
    """One for each model."""


class Tally:
    def __init__(self, shapes: Sequence[tuple[int, int]]) -> None:
        self._shapes = shapes
        sizes = [len(DIRECTIONS) * layers * heads for layers, heads in shapes]
        self.counts = np.zeros(2, np.int64)
        self._heads = [np.zeros((2, size)) for size in sizes]
        self._offsets = np.zeros((2, len(OFFSETS)))
        self._guesses = Counter[str]()
        # How often two models' heads are both right: which two matter is known only at the end.
        self._both = [np.zeros((sizes[0], size)) for size in sizes[1:]]

    def add(self, questions: Questions, wanted: BoolArray, hits: Sequence[BoolArray]) -> None:
        """Count the wanted questions. `hits` has (DIRECTIONS × heads, Q) for each model."""
        in_part = (wanted[:, None] & (questions.parts[:, None] == (CHOOSING, SCORING))).astype(
            float
        )
        self.counts += in_part.sum(axis=0).astype(np.int64)
        self._offsets += (questions.offset_hits() @ in_part).T
        for total, each in zip(self._heads, hits, strict=True):
            total += (each @ in_part).T
        scored = in_part[:, SCORING] > 0
        for name, picks in questions.guesses.items():
            self._guesses[name] += int(questions.hits(picks)[scored].sum())
        if scored.any():
            for total, each in zip(self._both, hits[1:], strict=True):
                total += hits[0][:, scored].astype(float) @ each[:, scored].T

    def result(self) -> RelationResult:
        chosen_on, count = self.counts.tolist()
        best = [int(total[CHOOSING].argmax()) for total in self._heads]
        right = [total[SCORING, at] for total, at in zip(self._heads, best, strict=True)]
        heads = []
        for model, shape in enumerate(self._shapes):
            accuracies = self._heads[model][SCORING].reshape(-1, *shape) / count
            direction, layer, head = map(int, np.unravel_index(best[model], accuracies.shape))
            p_value = None
            if model:
                both = self._both[model - 1][best[0], best[model]]
                p_value = _mcnemar(right[0] - both, right[model] - both)
            accuracy = float(right[model] / count)
            interval = _wilson(accuracy, count)
            place = layer + 1, head + 1, DIRECTIONS[direction]
            heads.append(HeadScore(*place, accuracy, interval, p_value, accuracies))
        offset = self._offsets[CHOOSING].argmax()
        baselines = {"offset": self._offsets[SCORING, offset], **self._guesses}
        shares = {name: float(hits / count) for name, hits in baselines.items()}
        return RelationResult(chosen_on, count, int(OFFSETS[offset]), shares, heads)


def _wilson(share: float, count: int) -> tuple[float, float]:
    pull = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / count
    centre, reach = share + pull / 2, math.sqrt(pull * (share * (1 - share) + pull / 4))
    return max((centre - reach) / (1 + pull), 0), min((centre + reach) / (1 + pull), 1)


def _mcnemar(only_first: float, only_second: float) -> float:
    """Return the two-sided p, with the continuity correction."""
    gap = abs(only_first - only_second) - 1
    return math.erfc(gap / math.sqrt(2 * (only_first + only_second))) if gap > 0 else 1.0
