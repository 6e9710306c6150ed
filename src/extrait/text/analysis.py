"""Documents as arrays, made once and shared by scoring and selection.

Several documents are laid end to end, since NumPy's cost for each call would otherwise be most
of the time spent on a short one. Nothing computed for one depends on the others.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from extrait.arrays import IntArray, bounds_of, ranges, run_lengths
from extrait.document import Document, Span
from extrait.text.characters import Characters
from extrait.text.terms import term_keys
from extrait.text.tokens import Tokens

_USUAL_SUMMARY_WORDS = 100
_KEPT_HEAP_BYTES = 12 << 20

# Once a block this large has been freed, glibc keeps that much heap between analyses, rather than
# hand it back and fault it in again (see the dynamic thresholds in mallopt(3)).
np.empty(_KEPT_HEAP_BYTES, np.uint8)


class Analysis:
    """Documents that each have a sentence. Offsets are those of their texts joined together."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.characters = Characters("\n".join([*(document.text for document in documents), ""]))
        self.origins = [0, *accumulate(len(document.text) + 1 for document in documents)][:-1]
        """Where each document's text starts."""
        self._word_keys = self._keys()
        self.spans, counts = self.joined([document.spans for document in documents])
        """(S, 2)"""
        places, lengths = self._words_within(self.spans)
        self.tokens = Tokens(self._word_keys.take(places), bounds_of(lengths), bounds_of(counts))
        self.token_words = places
        """(N,) each token's place among the words of `characters`, headings and all."""
        self.summary_words: Sequence[float] = [_USUAL_SUMMARY_WORDS] * len(documents)
        """About how long each document's summary is to be."""

    def joined(self, spans: Sequence[Sequence[Span]]) -> tuple[IntArray, IntArray]:
        """Return each document's spans as one (spans, 2) array, and how many each has."""
        counts = [len(each) for each in spans]
        flat = chain.from_iterable(chain.from_iterable(spans))
        offsets = np.fromiter(flat, np.int64, 2 * sum(counts)).reshape(-1, 2)
        return offsets + np.array(self.origins).repeat(counts)[:, None], np.array(counts)

    def block_starts(self) -> IntArray:
        placed = zip(self.documents, self.origins, strict=True)
        return np.array([origin + block[0] for each, origin in placed for block in each.blocks])

    def keys_within(self, spans: IntArray) -> tuple[IntArray, IntArray]:
        """Return the keys of the words of all spans, and how many each span has."""
        places, lengths = self._words_within(spans)
        return self._word_keys.take(places), lengths

    @cached_property
    def token_hashes(self) -> IntArray:
        """(N,) the hash of each token's lower-cased word, which unlike its key is not stemmed."""
        return self.characters.word_hashes.take(self.token_words)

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

    def _keys(self) -> IntArray:
        characters, languages = self.characters, [each.language for each in self.documents]
        if len(set(languages)) == 1:
            return term_keys(characters, languages[0])
        starts = characters.word_starts
        counts = run_lengths(starts.searchsorted(self.origins), len(starts))
        keys = np.empty(len(starts), np.int64)
        for language in set(languages):
            words = np.repeat([each == language for each in languages], counts).nonzero()[0]
            keys[words] = term_keys(characters, language, words)
        return keys

    def _words_within(self, spans: IntArray) -> tuple[IntArray, IntArray]:
        firsts, lasts = self.characters.word_starts.searchsorted(spans).T
        lengths = lasts - firsts
        return ranges(firsts, lengths), lengths
