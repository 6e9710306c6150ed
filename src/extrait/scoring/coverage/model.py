"""A trained coverage model, and the gains that it gives a document's sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from extrait.arrays import Arrays, FloatArray
from extrait.scoring.coverage.features import describe
from extrait.scoring.coverage.network import NUMPY, Logits, Sizes, forward, link
from extrait.text.analysis import Analysis

# Chosen on validation: more than 1 trades a little ROUGE-1 for more ROUGE-2.
_PAIR_WEIGHT = 1.5


class CoverageModel:
    """The network on NumPy, from a model folder's config and weights."""

    def __init__(self, config: Mapping[str, Any], weights: Arrays) -> None:
        self._features: Mapping[str, Sequence[str]] = config["features"]
        self._sizes = Sizes(**config["sizes"])
        self._vocabulary = weights["vocabulary"]
        self._weights = {
            name: values.astype(np.float32)
            for name, values in weights.items()
            if name != "vocabulary"
        }

    def __call__(self, analysis: Analysis) -> "Coverage":
        inputs = link(describe(analysis, self._features), self._vocabulary, self._sizes)
        return Coverage(analysis, forward(self._weights, inputs, NUMPY))


class Coverage:
    """The number of the summary's terms and pairs that a sentence is expected to add.

    A term's k-th use gains p·r^(k−1), and a pair's first use gains its p, weighted.
    """

    additive = True

    def __init__(self, analysis: Analysis, logits: Logits) -> None:
        terms, pairs = analysis.terms, analysis.pairs
        self._analysis = analysis
        self.scores: FloatArray = NUMPY.sigmoid(logits.sentences)
        self._term_gains, self._again = NUMPY.sigmoid(np.ascontiguousarray(logits.terms.T))
        self._pair_gains = _PAIR_WEIGHT * NUMPY.sigmoid(logits.pairs)
        self._pair_gains[pairs.items.take(analysis.bounds[1:] - 1)] = 0
        self._term_discounts = self._again.take(terms.items) ** terms.repeats.astype(np.float32)
        self._first_pairs = (pairs.repeats == 0).astype(np.float32)

    def current(self) -> FloatArray:
        analysis = self._analysis
        by_token = self._term_gains.take(analysis.terms.items) * self._term_discounts
        by_token += self._pair_gains.take(analysis.pairs.items) * self._first_pairs
        return analysis.sum_by_sentence(by_token)

    def take(self, sentence: int) -> None:
        analysis = self._analysis
        tokens = analysis.tokens_of(sentence)
        terms = analysis.terms.items[tokens]
        np.multiply.at(self._term_gains, terms, self._again.take(terms))
        self._pair_gains[analysis.pairs.items[tokens]] = 0
