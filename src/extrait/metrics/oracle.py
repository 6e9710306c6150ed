"""The greedy oracle: the sentences that best match a known reference."""

from dataclasses import dataclass

import numpy as np

from extrait.arrays import FloatArray, IntArray, places_in
from extrait.scoring.scorer import Manner, OneByOne, Scorer
from extrait.text.terms import text_keys
from extrait.text.tokens import Tokens

ORACLE = "oracle"


@dataclass(frozen=True)
class Overlap:
    """How often a reference holds each of a document's terms and pairs."""

    terms: IntArray
    pairs: IntArray
    length: int
    """The reference's number of tokens."""

    @classmethod
    def of(cls, tokens: Tokens, reference: str, language: str) -> "Overlap":
        keys = text_keys(reference, language)
        size = len(tokens.terms.keys)
        terms = places_in(tokens.terms.keys, keys)  # from 1
        both = (terms[:-1] > 0) & (terms[1:] > 0)
        pair_keys = (terms[:-1][both] - 1) * (size + 1) + terms[1:][both] - 1
        pairs = places_in(tokens.pairs.keys, pair_keys)
        return cls(
            np.bincount(terms, minlength=size + 1)[1:],
            np.bincount(pairs, minlength=len(tokens.pairs.keys) + 1)[1:],
            len(keys),
        )


class Oracle:
    """Gains that are the rise in ROUGE-1 + ROUGE-2 F1 on terms. What adds nothing is ruled out."""

    additive = False

    def __init__(self, tokens: Tokens, overlap: Overlap) -> None:
        self._tokens = tokens
        self._unmatched = (
            (tokens.terms, overlap.terms.copy()),
            (tokens.pairs, overlap.pairs.copy()),
        )
        self._matches = np.zeros((2, 1))
        # The summary's and the reference's counts together, of terms and of pairs.
        self._lengths = np.array([[overlap.length], [max(overlap.length - 1, 1) - 1]], np.float64)
        self._taken = 0
        self.scores = self._f1(self._new_matches(), tokens.lengths)

    def current(self) -> FloatArray:
        if not self._taken:
            return self.scores
        gains = self._f1(self._new_matches(), self._tokens.lengths) - self._f1(0.0, 0)
        return np.where(gains > 1e-12, gains, -1.0)

    def take(self, sentence: int) -> None:
        own = self._tokens.of_sentence(sentence)
        for kind, (occurrences, unmatched) in enumerate(self._unmatched):
            items = occurrences.items[own]
            matched = items[occurrences.repeats[own] < unmatched[items]]
            np.subtract.at(unmatched, matched, 1)
            self._matches[kind] += len(matched)
        self._lengths += self._tokens.lengths[sentence]
        self._taken += 1

    def _new_matches(self) -> FloatArray:
        """(2, sentences): the terms and the pairs that each sentence would newly match."""
        return np.stack(
            [
                self._tokens.sum_by_sentence(each.repeats < unmatched.take(each.items))
                for each, unmatched in self._unmatched
            ]
        )

    def _f1(self, matches: FloatArray | float, length: IntArray | int) -> FloatArray:
        both: FloatArray = 2 * (self._matches + matches) / np.maximum(self._lengths + length, 1)
        summed: FloatArray = both.sum(axis=0)
        return summed


def oracle_scorer(reference: str, language: str) -> Scorer:
    """Return the oracle for the one document that has this reference."""
    return Scorer(
        OneByOne(lambda tokens: Oracle(tokens, Overlap.of(tokens, reference, language))),
        Manner.PLAIN,
    )
