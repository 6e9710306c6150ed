"""KL-Sum.

Haghighi and Vanderwende, 2009, "Exploring Content Models for Multi-Document Summarization". Each
step adds the sentence that most lowers KL(document ‖ summary) between word distributions.
"""

import numpy as np

from extrait.arrays import FloatArray
from extrait.text.tokens import Tokens

SMOOTHING = 1.0
"""Added to the summary's count of every term, without which the divergence is infinite."""


class KLSum:
    additive = False

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._counts = counts = tokens.counts()
        totals = counts.column_sums(counts.values)
        self._shares = (totals / max(totals.sum(), 1)).take(counts.columns)
        self._lengths = counts.row_sums(counts.values)
        self._in_summary = np.full(len(totals), SMOOTHING)
        self._summary_length = SMOOTHING * max(int(np.count_nonzero(totals)), 1)
        self.scores = self.current()

    def current(self) -> FloatArray:
        """Return exp(the fall in divergence), which keeps the order and is never negative."""
        counts = self._counts
        covered = self._shares * np.log1p(counts.values / self._in_summary.take(counts.columns))
        gains: FloatArray = np.exp(counts.row_sums(covered))
        return gains / (1 + self._lengths / self._summary_length)

    def take(self, sentence: int) -> None:
        terms = self._tokens.terms.items[self._tokens.of_sentence(sentence)]
        np.add.at(self._in_summary, terms, 1)
        self._summary_length += self._lengths[sentence]
