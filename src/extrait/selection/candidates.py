"""The sentences from which one summary is chosen, numbered across its documents."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from extrait.arrays import IntArray
from extrait.text.analysis import Analysis
from extrait.text.terms import STOP_WORD
from extrait.text.tokens import Tokens

Habit = Callable[[Analysis, int], float]
"""How a document of an analysis is written, as one number."""


class Statement:
    """One sentence of an analysis, read closely. Only those that selection comes to are."""

    __slots__ = ("content", "document", "first", "folded", "index", "language", "length",
                 "start", "text", "words")  # fmt: skip

    def __init__(self, analysis: Analysis, document: int, index: int, sentence: int) -> None:
        source, tokens = analysis.documents[document], analysis.tokens
        start, end = source.spans[index]
        first, last = tokens.bounds[sentence : sentence + 2].tolist()
        self.document, self.index, self.language = document, index, source.language
        self.start = analysis.origins[document] + start
        self.text = source.text[start:end]
        self.folded = " ".join(self.text.casefold().split())
        """With case and white space folded: equal for the same sentence."""
        self.first: int = first
        """Its first token."""
        self.length: int = last - first
        self.content = [key for key in tokens.keys[first:last].tolist() if not key & STOP_WORD]
        """The keys of its terms, stop words aside."""
        self.words: list[int] = analysis.token_hashes[first:last].tolist()
        """The hashes of its words, unstemmed."""


class Candidates:
    """The sentences of an analysis's documents from `first` up to `end`."""

    def __init__(self, analysis: Analysis, first: int = 0, end: int = 1) -> None:
        self.analysis, self._first = analysis, first
        self.documents = analysis.documents[first:end]
        bounds = analysis.tokens.document_bounds[first : end + 1].tolist()
        self.starts = [bound - bounds[0] for bound in bounds]
        """Where each document's sentences start, and where the last one's end."""
        self.sentences = slice(bounds[0], bounds[-1])
        """Their place among the sentences of the analysis."""
        self.lengths = analysis.tokens.lengths[self.sentences]
        """In tokens."""
        self._habits: dict[tuple[Habit, int], float] = {}

    @cached_property
    def tokens(self) -> Tokens:
        return self.analysis.tokens.part(self._first, self._first + len(self.documents))

    @property
    def word_counts(self) -> IntArray:
        return self.analysis.word_counts[self.sentences]

    def locate(self, candidate: int) -> tuple[int, int]:
        """Return a candidate's document, and its place in that document."""
        document = bisect_right(self.starts, candidate) - 1
        return document, candidate - self.starts[document]

    def statement(self, candidate: int) -> Statement:
        place, index = self.locate(candidate)
        sentence = self.sentences.start + candidate
        return Statement(self.analysis, self._first + place, index, sentence)

    def habit(self, habit: Habit, statement: Statement) -> float:
        """Return a habit of the statement's document, worked out when first asked for."""
        if (key := (habit, statement.document)) not in self._habits:
            self._habits[key] = habit(self.analysis, statement.document)
        return self._habits[key]
