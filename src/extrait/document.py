"""Documents, sentences and summaries: frozen, with offsets into one text."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, TypeVar

Span = tuple[int, int]
_Value = TypeVar("_Value")


class Kind(Enum):
    """What a block of text is, which decides whether a summary may quote it."""

    PROSE = auto()
    HEADING = auto()
    CELL = auto()
    """A table cell or a list entry that is no statement: quoted only where prose is lacking."""
    OTHER = auto()
    """A caption, formula, reference, code and the like: quoted only if there is nothing else."""


# Readers ask a block's kind many times, and before Python 3.12 an enum's attributes are slow.
PROSE, HEADING, CELL, OTHER = Kind


class Block(NamedTuple):
    """A paragraph, heading or the like. No sentence crosses its ends."""

    start: int
    end: int
    kind: Kind = PROSE
    level: int = 0
    """A heading's depth, from 1; 0 where it is unknown."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its place: `text` is the source's `text[start:end]`."""

    text: str
    start: int
    end: int
    index: int
    """Its place in `Document.sentences`."""
    score: float = 0.0
    source: str | None = None
    page: int | None = None
    """The page on which it starts, from 1."""
    section: str | None = None
    time: float | None = None
    """Seconds from the start of the recording."""
    truncated: bool = False
    """Whether it was cut at a word because no sentence fitted the word cap."""
    document: int = 0
    """Which of several documents it comes from, in the order given."""


@dataclass(frozen=True)
class Document:
    """A text, and where its blocks, sentences, pages and timestamps lie in it."""

    text: str = field(repr=False)
    language: str
    """An ISO 639-1 code, or "und" when it could not be told."""
    blocks: Sequence[Block] = field(repr=False)
    spans: Sequence[Span] = field(repr=False)
    """The offsets of the sentences that a summary may quote, in order."""
    source: str | None = None
    pages: Sequence[tuple[int, int]] = field(default=(), repr=False)
    """The offset at which each page starts, with its number."""
    times: Sequence[tuple[int, float]] = field(default=(), repr=False)
    """The offset at which each subtitle starts, with its time in seconds."""
    notes: tuple[str, ...] = ()
    """What the reader has to say, such as the pages that it could not read."""

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(self.sentence(index) for index in range(len(self.spans)))

    @cached_property
    def headings(self) -> Sequence[Block]:
        return [block for block in self.blocks if block.kind is HEADING]

    def sentence(self, index: int, score: float = 0.0, document: int = 0) -> Sentence:
        """Return one sentence, without making the others."""
        start, end = self.spans[index]
        return Sentence(
            self.text[start:end],
            start,
            end,
            index,
            score,
            source=self.source,
            page=_value_at(self.pages, start),
            section=self._section_at(start),
            time=_value_at(self.times, start),
            document=document,
        )

    def _section_at(self, offset: int) -> str | None:
        place = bisect_right(self.headings, offset, key=itemgetter(1))
        if not place:
            return None
        return " ".join(self.text[slice(*self.headings[place - 1][:2])].split())


@dataclass(frozen=True)
class Summary:
    """The chosen sentences, in document order."""

    text: str
    """A sentence a line, with white space folded and hyphenated words rejoined."""
    sentences: tuple[Sentence, ...]
    language: str
    documents: tuple[Document, ...] = field(repr=False, compare=False)
    """What was summarized, in the order given."""
    notes: tuple[str, ...] = ()
    """What the user should know, such as a query that matched nothing."""

    @property
    def truncated(self) -> bool:
        return any(sentence.truncated for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text


def _value_at(marks: Sequence[tuple[int, _Value]], offset: int) -> _Value | None:
    """Return the value of the last mark at or before `offset`."""
    place = bisect_right(marks, offset, key=itemgetter(0))
    return marks[place - 1][1] if place else None
