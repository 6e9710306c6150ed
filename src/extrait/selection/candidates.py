"""The sentences from which one summary is chosen, numbered across its documents."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from extrait.arrays import IntArray
from extrait.document import Document
from extrait.text.analysis import Analysis
from extrait.text.tokens import Tokens


@dataclass(frozen=True)
class Candidates:
    documents: Sequence[Document]
    tokens: Tokens
    word_counts: IntArray
    starts: list[int]
    """Where each document's sentences start, and where the last one's end."""
    sentences: slice
    """Their place among the sentences of the analysis."""

    @classmethod
    def of(cls, analysis: Analysis, first: int = 0, end: int = 1) -> "Candidates":
        """Return the sentences of an analysis's documents from `first` up to `end`."""
        bounds = analysis.tokens.document_bounds[first : end + 1].tolist()
        sentences = slice(bounds[0], bounds[-1])
        return cls(
            analysis.documents[first:end],
            analysis.tokens.part(first, end),
            analysis.word_counts[sentences],
            [bound - bounds[0] for bound in bounds],
            sentences,
        )

    def locate(self, candidate: int) -> tuple[int, int]:
        """Return a candidate's document, and its place in that document."""
        document = bisect_right(self.starts, candidate) - 1
        return document, candidate - self.starts[document]
