"""Documents as arrays, made once and shared by scoring and selection.

Several documents are laid end to end, since NumPy's cost for each call would otherwise be most
of the time spent on a short one. Nothing computed for one depends on the others.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from extrait.arrays import BoolArray, FloatArray, IntArray, bounds_of, ranges, run_lengths
from extrait.document import Document, Span
from extrait.text.characters import CLOSER, LETTER, QUOTE, SPACE, Characters
from extrait.text.terms import term_keys
from extrait.text.tokens import Tokens

# As in « Oui ! »), where this many characters follow the end mark.
_MOST_CLOSERS = 4


@dataclass(frozen=True)
class Shapes:
    """How each sentence is written, apart from its words. Every array is (S,)."""

    last_marks: IntArray
    """The class bits of its last character before any closing quote or bracket."""
    quotes: IntArray
    """How many quotation marks it has."""
    first_quotes: IntArray
    """The offset of the first, where it has one."""
    letter_shares: FloatArray
    """The share of its characters that are letters."""


class Analysis:
    """Documents that each have a sentence. Offsets are those of their texts joined together."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.characters = Characters("\n".join([document.text for document in documents]))
        self._origins = [0, *accumulate(len(document.text) + 1 for document in documents)][:-1]
        codes = np.array([document.language for document in documents])
        self._languages: dict[str, BoolArray] = {
            code: codes == code for code in set(codes.tolist())
        }
        """Which documents are in each language."""
        self._word_keys = self._keys()
        self.spans, counts = self.joined([document.spans for document in documents])
        """(S, 2)"""
        places, lengths = self._words_within(self.spans)
        self.tokens = Tokens(self._word_keys.take(places), bounds_of(lengths), bounds_of(counts))
        self.token_words = places
        """(N,) each token's place among the words of `characters`, headings and all."""

    def joined(self, spans: Sequence[Sequence[Span]]) -> tuple[IntArray, IntArray]:
        """Return each document's spans as one (spans, 2) array, and how many each has."""
        counts = np.array([len(each) for each in spans])
        flat: Iterable[int] = chain.from_iterable(chain.from_iterable(spans))
        offsets = np.fromiter(flat, np.int64, 2 * counts.sum()).reshape(-1, 2)
        return offsets + np.repeat(self._origins, counts)[:, None], counts

    def keys_within(self, spans: IntArray) -> tuple[IntArray, IntArray]:
        """Return the keys of the words of all spans, and how many each span has."""
        places, lengths = self._words_within(spans)
        return self._word_keys.take(places), lengths

    def token_hashes(self) -> IntArray:
        """(N,) the hash of each token's lower-cased word, which unlike its key is not stemmed."""
        return self.characters.word_hashes.take(self.token_words)

    def sentences_by_language(self) -> dict[str, BoolArray]:
        return {code: each.take(self.tokens.documents) for code, each in self._languages.items()}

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
        return self.characters.classes.take(self.characters.word_starts.take(self.token_words))

    @cached_property
    def shapes(self) -> Shapes:
        characters, (starts, ends) = self.characters, self.spans.T
        last = ends - 1
        for _ in range(_MOST_CLOSERS):
            last -= (characters.classes.take(last) & (CLOSER | SPACE) > 0) & (last > starts)
        quotes = characters.having(QUOTE).nonzero()[0]
        first_quotes, end_quotes = quotes.searchsorted(self.spans).T
        others = (~characters.having(LETTER)).nonzero()[0].searchsorted(self.spans)
        return Shapes(
            last_marks=characters.classes.take(last),
            quotes=end_quotes - first_quotes,
            first_quotes=np.append(quotes, 0).take(first_quotes),
            letter_shares=1 - (others[:, 1] - others[:, 0]) / (ends - starts),
        )

    def _keys(self) -> IntArray:
        characters, languages = self.characters, self._languages
        if len(languages) == 1:
            return term_keys(characters, self.documents[0].language)
        starts = characters.word_starts
        counts = run_lengths(starts.searchsorted(self._origins), len(starts))
        keys = np.empty(len(starts), np.int64)
        for language, documents in languages.items():
            words = documents.repeat(counts).nonzero()[0]
            keys[words] = term_keys(characters, language, words)
        return keys

    def _words_within(self, spans: IntArray) -> tuple[IntArray, IntArray]:
        firsts, lasts = self.characters.word_starts.searchsorted(spans).T
        return ranges(firsts, lasts - firsts), lasts - firsts
