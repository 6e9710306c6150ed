"""A document as integer arrays, made once and shared by scoring and selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from extrait.arrays import BoolArray, FloatArray, IntArray, ranges
from extrait.document import Document, Span
from extrait.text.characters import LETTER, QUOTE, UPPER, Characters
from extrait.text.occurrences import Occurrences, SentenceTerms
from extrait.text.sentences import CLOSERS, END_MARKS
from extrait.text.terms import is_stop_word, term_keys


@dataclass(frozen=True)
class Shapes:
    """How each sentence is written, apart from its words. Every array is (sentences,)."""

    closed: BoolArray
    """Whether it ends with an end mark."""
    last_marks: list[str]
    """Its last character before any closing quote or bracket."""
    quotes: IntArray
    letter_shares: FloatArray
    """The share of its characters that are letters."""


class Analysis:
    """The N tokens of a document's S sentences. A token is one use of a word; S is at least 1."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.characters = Characters.of(document.text)
        self.words, self._offsets = self.characters.words()
        """The lower-cased words of the whole text, headings and all."""
        self.keys = term_keys(self.words, document.language)
        self.spans = _as_array(document.spans)
        """(S, 2)"""
        self.size = len(self.spans)
        self.places, self.term_counts = self.words_within(self.spans)
        """(N,) each token's place in `words`; (S,) how many tokens each sentence has."""
        self.bounds = np.zeros(self.size + 1, np.int64)
        """(S + 1,) sentence i has the tokens from `bounds[i]` to `bounds[i + 1]`."""
        self.term_counts.cumsum(out=self.bounds[1:])
        self.sentences = np.arange(self.size).repeat(self.term_counts)
        """(N,) each token's sentence."""
        self.token_keys = self.keys.take(self.places)
        self.relevance: FloatArray | None = None
        """(S,) from 0 to 1: how well each sentence answers the query, if there is one."""

    def words_within(self, spans: IntArray) -> tuple[IntArray, IntArray]:
        """Return the places in `words` of the words of all spans, and how many each span has."""
        firsts, lasts = self._offsets.searchsorted(spans).T
        counts = lasts - firsts
        return ranges(firsts, counts), counts

    @cached_property
    def terms(self) -> Occurrences:
        return Occurrences.of(self.token_keys, self.sentences)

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

    @cached_property
    def word_counts(self) -> IntArray:
        """(S,) each sentence's length as a word cap counts it."""
        starts = self.characters.counted_word_starts()
        # A sentence's first word counts even where a missing space glues it to the last one.
        counts: IntArray = starts.searchsorted(self.spans[:, 1]) + 1
        return counts - starts.searchsorted(self.spans[:, 0], "right")

    @cached_property
    def token_classes(self) -> IntArray:
        """(N,) the class bits of each token's first character."""
        return self.characters.classes.take(self._offsets.take(self.places))

    @cached_property
    def capitalised(self) -> BoolArray:
        """(N,)"""
        return (self.token_classes & UPPER).astype(np.bool_)

    @cached_property
    def shapes(self) -> Shapes:
        text, trailing = self.document.text, CLOSERS + " \u00a0\u202f"
        last_marks = [
            text[max(start, end - 6) : end].rstrip(trailing)[-1:]
            for start, end in self.document.spans
        ]
        quotes = self.characters.having(QUOTE).nonzero()[0].searchsorted(self.spans)
        others = (~self.characters.having(LETTER)).nonzero()[0].searchsorted(self.spans)
        return Shapes(
            closed=np.array([mark in END_MARKS for mark in last_marks]),
            last_marks=last_marks,
            quotes=quotes[:, 1] - quotes[:, 0],
            letter_shares=1 - (others[:, 1] - others[:, 0]) / (self.spans[:, 1] - self.spans[:, 0]),
        )

    def counts(self, *, stop_words: bool) -> SentenceTerms:
        """Return how often each sentence holds each term."""
        terms = self.terms
        columns = np.arange(len(terms.keys)).repeat(terms.sentence_frequencies())
        rows, values = terms.holders, terms.holder_counts.astype(np.float64)
        if not stop_words:
            kept = ~is_stop_word(terms.keys).take(columns)
            rows, columns, values = rows[kept], columns[kept], values[kept]
        return SentenceTerms(rows, columns, values, (self.size, len(terms.keys)))

    def sum_by_sentence(self, by_token: FloatArray | IntArray | BoolArray) -> FloatArray:
        """(N,) → (S,)"""
        return np.add.reduceat(by_token, self.bounds[:-1], dtype=np.float64)

    def tokens_of(self, sentence: int) -> slice:
        return slice(self.bounds[sentence], self.bounds[sentence + 1])


def _as_array(spans: Sequence[Span]) -> IntArray:
    return np.fromiter(chain.from_iterable(spans), np.int64, 2 * len(spans)).reshape(-1, 2)
