"""Objectives that teach each sentence of a training document a label."""

from collections.abc import Callable

import numpy as np

from extrait.arrays import FloatArray
from extrait.metrics.oracle import Oracle, Overlap
from extrait.scoring.scorer import Manner
from extrait.selection.candidates import Candidates
from extrait.selection.greedy import ROUNDS, select
from extrait.selection.length import Budget
from extrait.text.analysis import Analysis
from extrait.training.extracts import best_extracts
from extrait.training.recipe import Settings

_SHARPNESS = 1.2


def oracle_labels(analysis: Analysis, overlap: Overlap, settings: Settings) -> FloatArray:
    """Return 1 for the greedy oracle's sentences, and 0 for the others."""
    budget = Budget(ROUNDS, in_words=False, exact=False)
    labels, oracle = np.zeros(analysis.tokens.size), Oracle(analysis.tokens, overlap)
    labels[select(Candidates(analysis), oracle, budget, Manner.PLAIN)] = 1
    return labels


def soft_labels(analysis: Analysis, overlap: Overlap, settings: Settings) -> FloatArray:
    """Blend the oracle with each sentence's own overlap, so that a close second is no mistake."""
    hard, alone = (
        oracle_labels(analysis, overlap, settings),
        Oracle(analysis.tokens, overlap).scores,
    )
    weights = np.exp(_SHARPNESS * (alone - alone.max()) / (alone.std() + 1e-9))
    soft: FloatArray = np.minimum(weights * (hard.sum() / weights.sum()), 1)
    return (hard + soft) / 2


def raml_labels(analysis: Analysis, overlap: Overlap, settings: Settings) -> FloatArray:
    """Return the weighted mean of the best extracts' labels.

    Cross-entropy is linear in the labels, so one against this mean equals the weighted sum of
    those against each extract (Shimirwa and Xu, equations 21 and 22, with the negative term).
    """
    extracts = best_extracts(analysis.tokens, overlap, settings["candidates"], ROUNDS)
    rewards, tau = np.array([extract.rouge1 for extract in extracts]), settings["tau"]
    weights = np.exp((rewards - rewards.max()) / tau) if tau else rewards + 1e-12
    labels = np.zeros(analysis.tokens.size)
    for extract, weight in zip(extracts, weights / weights.sum(), strict=True):
        labels[list(extract.sentences)] += weight
    return np.minimum(labels, 1)


LABELS: dict[str, Callable[[Analysis, Overlap, Settings], FloatArray]] = {
    "mle": oracle_labels,
    "raml": raml_labels,
    "soft": soft_labels,
}


def label_settings(settings: Settings) -> Settings:
    """Return the settings on which the labels depend."""
    names = (
        ("objective", "candidates", "tau") if settings["objective"] == "raml" else ("objective",)
    )
    return {name: settings[name] for name in names}
