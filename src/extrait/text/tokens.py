"""The terms of some documents' sentences, in order: all that most scorers need."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extrait.arrays import BoolArray, FloatArray, IntArray
from extrait.text.occurrences import Occurrences, SentenceTerms
from extrait.text.terms import KEY_BITS, is_stop_word


@dataclass(frozen=True)
class Tokens:
    """N tokens, in S sentences, in D documents. A token is one use of a word.

    No sentence or document is empty. A term or a pair belongs to one document.
    """

    keys: IntArray
    """(N,)"""
    bounds: IntArray
    """(S + 1,) sentence i has the tokens from `bounds[i]` to `bounds[i + 1]`."""
    document_bounds: IntArray
    """(D + 1,) the same for each document's sentences."""
    relevance: FloatArray | None = None
    """(S,) from 0 to 1: how well each sentence answers the query, if there is one."""

    @property
    def size(self) -> int:
        """The number of sentences."""
        return len(self.bounds) - 1

    @cached_property
    def lengths(self) -> IntArray:
        """(S,)"""
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def sentences(self) -> IntArray:
        """(N,) each token's sentence."""
        return np.arange(self.size).repeat(self.lengths)

    @cached_property
    def document_sizes(self) -> IntArray:
        """(D,) in sentences."""
        return self.document_bounds[1:] - self.document_bounds[:-1]

    @cached_property
    def documents(self) -> IntArray:
        """(S,) each sentence's document."""
        return np.arange(len(self.document_sizes)).repeat(self.document_sizes)

    @cached_property
    def terms(self) -> Occurrences:
        """Keyed by the term's key, with the document's number above it."""
        documents = (self.documents << KEY_BITS).repeat(self.lengths)
        return Occurrences.of(documents | self.keys, self.sentences)

    @cached_property
    def next_terms(self) -> IntArray:
        """(N,) the term after each token; at a sentence's end, the number of terms."""
        following = np.empty_like(self.terms.items)
        following[:-1] = self.terms.items[1:]
        following[self.bounds[1:] - 1] = len(self.terms.keys)
        return following

    @cached_property
    def pairs(self) -> Occurrences:
        """Each token with the next, keyed by `term × (terms + 1) + next term`."""
        keys = self.terms.items * (len(self.terms.keys) + 1) + self.next_terms
        return Occurrences.of(keys, self.sentences)

    def counts(self) -> SentenceTerms:
        """Return how often each sentence holds each term, stop words aside."""
        terms = self.terms
        columns = np.arange(len(terms.keys)).repeat(terms.sentence_frequencies)
        kept = (~is_stop_word(terms.keys)).take(columns).nonzero()[0]
        rows, values = terms.holders.take(kept), terms.holder_counts.take(kept).astype(np.float64)
        return SentenceTerms(rows, columns.take(kept), values, (self.size, len(terms.keys)))

    def sum_by_sentence(self, by_token: FloatArray | IntArray | BoolArray) -> FloatArray:
        """(N,) → (S,)"""
        return np.add.reduceat(by_token, self.bounds[:-1], dtype=np.float64)

    def of_sentence(self, sentence: int) -> slice:
        return slice(self.bounds.item(sentence), self.bounds.item(sentence + 1))

    def part(self, first: int, end: int) -> "Tokens":
        """Return the tokens of the documents from `first` up to `end`, numbered from 0."""
        if end - first + 1 == len(self.document_bounds):
            return self
        start, stop = self.document_bounds.item(first), self.document_bounds.item(end)
        bounds = self.bounds[start : stop + 1]
        return Tokens(
            self.keys[bounds[0] : bounds[-1]],
            bounds - bounds[0],
            self.document_bounds[first : end + 1] - start,
            None if self.relevance is None else self.relevance[start:stop],
        )
