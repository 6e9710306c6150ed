"""A trained coverage model, and the gains that it gives a document's sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from extrait.arrays import Arrays, FloatArray, IntArray
from extrait.scoring.coverage.features import describe
from extrait.scoring.coverage.network import NUMPY, Sizes, forward, link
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

    def __call__(self, analysis: Analysis) -> list["Coverage"]:
        """A term's k-th use in a summary gains p·r^(k−1), and a pair's first use gains its p."""
        inputs = link(describe(analysis, self._features), self._vocabulary, self._sizes)
        logits = forward(self._weights, inputs, NUMPY)
        tokens = analysis.tokens
        terms, pairs = tokens.terms, tokens.pairs
        held, again = NUMPY.sigmoid(np.ascontiguousarray(logits.terms.T))
        # Terms and pairs are items alike; each token stands for one of each.
        gains = np.concatenate([held, _PAIR_WEIGHT * NUMPY.sigmoid(logits.pairs)])
        decays = np.concatenate([again, np.zeros(len(pairs.keys), np.float32)])
        items = np.stack([terms.items, pairs.items + len(held)], axis=1)
        gains[items[tokens.bounds[1:] - 1, 1]] = 0
        discounts = np.ones(items.shape, np.float32)
        discounts[:, 1] = pairs.repeats == 0
        repeated = terms.repeats.nonzero()[0]
        discounts[repeated, 0] = again[terms.items[repeated]] ** terms.repeats[repeated]
        scores = NUMPY.sigmoid(logits.sentences)

        def of_document(first: int, end: int) -> Coverage:
            bounds = tokens.bounds[first : end + 1]
            own = slice(bounds[0], bounds[-1])
            return Coverage(
                scores[first:end],
                gains,
                decays,
                items[own].ravel(),
                discounts[own].ravel(),
                2 * (bounds - bounds[0]),
            )

        return [of_document(*ends) for ends in pairwise(tokens.document_bounds.tolist())]


@dataclass
class Coverage:
    """The number of the summary's terms and pairs that each sentence is expected to add."""

    scores: FloatArray
    item_gains: FloatArray
    """What each item's next use is worth."""
    decays: FloatArray
    """The share of that which each use leaves."""
    items: IntArray
    """The document's items, sentence by sentence."""
    discounts: FloatArray
    """For each of those, the decay from its earlier uses in the same sentence."""
    bounds: IntArray
    additive: bool = True

    def current(self) -> FloatArray:
        gains = self.item_gains.take(self.items)
        gains *= self.discounts
        return np.add.reduceat(gains, self.bounds[:-1])

    def take(self, sentence: int) -> None:
        items = self.items[self.bounds.item(sentence) : self.bounds.item(sentence + 1)]
        np.multiply.at(self.item_gains, items, self.decays.take(items))
