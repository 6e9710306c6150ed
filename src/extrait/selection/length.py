"""How long a summary is to be."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from extrait.errors import OptionError
from extrait.selection.candidates import Candidates

# With no length given: 3 sentences for a news story, 7 for a paper, 12 for a long report.
_SENTENCES_A_ROOT_WORD = 1 / 9
_MOST_SENTENCES = 25
_WORDS_A_WRITTEN_SENTENCE = 15


@dataclass(frozen=True)
class Budget:
    """A length for one input: `amount` words, or else sentences."""

    amount: int
    in_words: bool
    exact: bool
    """Whether it is to be met even with sentences that read badly."""

    @property
    def words(self) -> int:
        """The length of a summary that someone would write to it."""
        return self.amount if self.in_words else self.amount * _WORDS_A_WRITTEN_SENTENCE


@dataclass(frozen=True)
class Length:
    """A count of sentences, a cap on words, a share of the words, or none of them."""

    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        given = {name: value for name, value in vars(self).items() if value is not None}
        if len(given) > 1:
            raise OptionError(f"give one length, not {' and '.join(given)}.")
        for name, value in given.items():
            if name == "ratio":
                if not (_is_a(value, Real) and 0 < value <= 1):
                    raise OptionError(f"ratio must be above 0 and at most 1, not {value!r}.")
            elif not (_is_a(value, Integral) and value >= 1):
                raise OptionError(f"{name} must be a whole number of 1 or more, not {value!r}.")

    def budget(self, candidates: Candidates) -> Budget:
        if self.sentences:
            return Budget(int(self.sentences), in_words=False, exact=True)
        if self.words:
            return Budget(int(self.words), in_words=True, exact=False)
        document_words = int(candidates.word_counts.sum())
        if self.ratio:
            # The margin keeps 0.29 × 100 from becoming 28.
            words = math.floor(self.ratio * document_words + 1e-9)
            return Budget(max(words, 1), in_words=True, exact=False)
        sentences = round(math.sqrt(document_words) * _SENTENCES_A_ROOT_WORD)
        return Budget(min(max(sentences, 1), _MOST_SENTENCES), in_words=False, exact=False)

    def __str__(self) -> str:
        given = [f"{name}={value}" for name, value in vars(self).items() if value is not None]
        return given[0] if given else "automatic"


def _is_a(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
