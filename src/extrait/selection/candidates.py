"""The sentences of one or several documents, numbered end to end."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extrait.arrays import BoolArray
from extrait.selection.repeats import Content
from extrait.text.analysis import Analysis
from extrait.text.terms import is_number, is_stop_word


class Candidates:
    def __init__(self, analyses: Sequence[Analysis]) -> None:
        self.analyses = analyses
        self.starts = [0, *accumulate(analysis.size for analysis in analyses)]
        self.size = self.starts[-1]
        self.word_counts = self.gather(lambda analysis: analysis.word_counts)
        self.term_counts = self.gather(lambda analysis: analysis.term_counts)
        self.answers: BoolArray | None = None
        """Which sentences match the query best, if there is one."""

    def gather(self, by_sentence: Callable[[Analysis], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([by_sentence(analysis) for analysis in self.analyses])

    def locate(self, candidate: int) -> tuple[int, int]:
        """Return a candidate's document, and its place in that document."""
        document = bisect_right(self.starts, candidate) - 1
        return document, candidate - self.starts[document]

    def folded_text(self, candidate: int) -> str:
        """Return the text with case and white space folded: equal for the same sentence."""
        document, sentence = self.locate(candidate)
        source = self.analyses[document].document
        return " ".join(source.text[slice(*source.spans[sentence])].casefold().split())

    def content(self, candidate: int) -> Content:
        document, sentence = self.locate(candidate)
        analysis = self.analyses[document]
        keys = analysis.token_keys[analysis.tokens_of(sentence)]
        terms, numbers = keys[~is_stop_word(keys)], keys[is_number(keys)]
        return Content(frozenset(terms.tolist()), frozenset(numbers.tolist()), document)
