"""SumBasic.

Nenkova and Vanderwende, 2005, "The Impact of Frequency on Summarization". A sentence weighs the
mean probability of its words. Each step takes the best sentence that holds the likeliest word,
then squares the probability of the words taken.
"""

import numpy as np

from extrait.arrays import FloatArray
from extrait.text.tokens import Tokens


class SumBasic:
    additive = False

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._counts = counts = tokens.counts()
        self._lengths = np.maximum(counts.row_sums(counts.values), 1)
        self._probabilities = counts.column_sums(counts.values) / max(counts.values.sum(), 1)
        self.scores: FloatArray = counts.dot(self._probabilities) / self._lengths

    def current(self) -> FloatArray:
        weights = self._counts.dot(self._probabilities) / self._lengths
        likeliest = self._probabilities >= self._probabilities.max() * (1 - 1e-9)
        holds_likeliest = self._counts.dot(likeliest.astype(np.float64)) > 0
        gains: FloatArray = weights + holds_likeliest * weights.max()
        return gains

    def take(self, sentence: int) -> None:
        self._probabilities[self._tokens.terms.items[self._tokens.of_sentence(sentence)]] **= 2
