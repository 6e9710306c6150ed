"""What selection asks of every method and model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from extrait.arrays import FloatArray
from extrait.text.analysis import Analysis
from extrait.text.tokens import Tokens


class Manner(Enum):
    """How selection goes down a ranking."""

    READABLE = auto()
    """Put off scraps, near-repeats and sentences that lean on another."""
    PLAIN = auto()
    """Take it as it is, passing over what does not fit a cap."""
    PREFIX = auto()
    """Take it as it is, up to the first sentence that does not fit."""


class Gains(Protocol):
    """The worth of one document's sentences, as a summary of it grows."""

    scores: FloatArray
    """Each sentence's score on its own, which users see."""
    additive: bool
    """Whether gains are amounts of content, to be weighed against length, or only a ranking."""

    def current(self) -> FloatArray:
        """Return what each sentence would add now: zero or more, or negative to rule it out."""

    def take(self, sentence: int) -> None:
        """Note that a sentence has joined the summary."""


@dataclass(frozen=True)
class Scorer:
    """A method or a model."""

    gains: Callable[[Analysis], Sequence[Gains]]
    """Gives the gains of each document of an analysis."""
    manner: Manner | None = None
    """How its sentences are always taken, whatever the user asks."""
    reads_query: bool = False
    """Whether it follows `Tokens.relevance` itself, so that selection need not steer it."""


@dataclass(frozen=True)
class OneByOne:
    """The gains of several documents, from a method that looks at the tokens of one."""

    method: Callable[[Tokens], Gains]

    def __call__(self, analysis: Analysis) -> list[Gains]:
        places = range(len(analysis.documents))
        return [self.method(analysis.tokens.part(place, place + 1)) for place in places]


@dataclass
class FixedScores:
    """Gains that do not depend on what has been taken."""

    scores: FloatArray
    additive: bool = False

    def current(self) -> FloatArray:
        return self.scores

    def take(self, sentence: int) -> None:
        pass
