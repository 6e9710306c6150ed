"""A trained coverage model, and the gains that it gives a document's sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from extrait.arrays import Arrays, FloatArray, IntArray
from extrait.scoring.coverage.features import describe
from extrait.scoring.coverage.network import NUMPY, Sizes, forward, link
from extrait.scoring.coverage.vocabulary import Vocabulary
from extrait.text.analysis import Analysis

# Chosen on validation: more than 1 trades a little ROUGE-1 for more ROUGE-2.
_PAIR_WEIGHT = 1.5
_LEAST_DECAY = 1e-9
_VOCABULARIES = ("term_vocabulary", "pair_vocabulary")


class CoverageModel:
    """The network on NumPy, from a model folder's config and weights."""

    def __init__(self, config: Mapping[str, Any], weights: Arrays) -> None:
        self._features: Mapping[str, Sequence[str]] = config["features"]
        self._sizes = Sizes(**config["sizes"])
        self._terms, self._pairs = (Vocabulary(weights[name]) for name in _VOCABULARIES)
        self._weights = {
            name: values.astype(np.float32)
            for name, values in weights.items()
            if name not in _VOCABULARIES
        }

    def __call__(self, analysis: Analysis) -> list["Coverage"]:
        """A term's k-th use in a summary gains p·r^(k−1), and a pair's first use gains its p."""
        inputs = link(describe(analysis, self._features), self._terms, self._pairs, self._sizes)
        logits = forward(self._weights, inputs, NUMPY)
        tokens = analysis.tokens
        terms, pairs = tokens.terms, tokens.pairs
        held, again = NUMPY.sigmoid(np.ascontiguousarray(logits.terms.T))
        # Terms and pairs are items alike; each token stands for one of each.
        pair_gains = NUMPY.sigmoid(logits.pairs) * _PAIR_WEIGHT * inputs["is_pair"]
        gains = np.concatenate([held, pair_gains])
        decays = np.concatenate([again, np.zeros(len(pairs.keys), np.float32)])
        items = np.empty(2 * len(terms.items), np.int64)
        items[::2], items[1::2] = terms.items, pairs.items + len(held)
        discounts = np.empty(len(items), np.float32)
        logs = np.log(np.maximum(again, _LEAST_DECAY)).take(terms.items)
        discounts[::2] = np.exp(logs * terms.repeats.astype(np.float32))
        discounts[1::2] = pairs.repeats == 0
        scores, bounds = NUMPY.sigmoid(logits.sentences), 2 * tokens.bounds

        def of_document(first: int, end: int) -> Coverage:
            own = slice(bounds.item(first), bounds.item(end))
            own_bounds = bounds[first : end + 1] - own.start
            return Coverage(
                scores[first:end], gains, decays, items[own], discounts[own], own_bounds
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
