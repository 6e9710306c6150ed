"""Objectives: what each sentence of a training document is taught to score."""

from collections.abc import Callable

import numpy as np

from extrait.arrays import FloatArray
from extrait.metrics.oracle import Oracle, Overlap
from extrait.scoring.scorer import Manner
from extrait.selection.candidates import Candidates
from extrait.selection.greedy import ROUNDS, select, starting_tiers
from extrait.selection.length import Budget
from extrait.text.analysis import Analysis

_SHARPNESS = 1.2


def oracle_labels(analysis: Analysis, overlap: Overlap) -> FloatArray:
    """Return 1 for the greedy oracle's sentences, and 0 for the others."""
    budget = Budget(ROUNDS, in_words=False, exact=False)
    labels, manner = np.zeros(analysis.tokens.size), Manner.PLAIN
    oracle, tiers = Oracle(analysis.tokens, overlap), starting_tiers(analysis, manner)
    labels[select(Candidates.of(analysis), oracle, tiers, budget, manner)] = 1
    return labels


def soft_labels(analysis: Analysis, overlap: Overlap) -> FloatArray:
    """Blend the oracle with each sentence's own overlap, so that a close second is no mistake."""
    hard, alone = oracle_labels(analysis, overlap), Oracle(analysis.tokens, overlap).scores
    weights = np.exp(_SHARPNESS * (alone - alone.max()) / (alone.std() + 1e-9))
    soft: FloatArray = np.minimum(weights * (hard.sum() / weights.sum()), 1)
    return (hard + soft) / 2


OBJECTIVES: dict[str, Callable[[Analysis, Overlap], FloatArray]] = {
    "mle": oracle_labels,
    "soft": soft_labels,
}
