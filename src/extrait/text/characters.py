"""A text as an array of character classes, from which words are found and counted."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from extrait.arrays import BoolArray, IntArray

LETTER = 1
DIGIT = 2
UPPER = 4
SPACE = 8
IDEOGRAPH = 16
"""A Han character or a kana. With no spaces to go by, each is a word of its own."""
QUOTE = 32
_KNOWN = 128

_QUOTES = '"“”„«»「」『』'
_IDEOGRAPH_NAMES = ("CJK ", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "IDEOGRAPHIC ITERATION")
# The soft hyphen and the joiners are invisible, and lie within words.
_WITHIN_WORDS = "\u00ad\u200c\u200d"
_BLANK = ord(" ")

# By code point. Filled as characters are met: describing all of Unicode would take a second.
_CLASSES = np.zeros(0x110000, np.uint8)
_LOWER = np.zeros(0x110000, "<u4")


@dataclass(frozen=True)
class Characters:
    """The code point and the class bits of each character of a text."""

    codes: IntArray
    classes: IntArray

    @classmethod
    def of(cls, text: str) -> "Characters":
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        classes = _CLASSES.take(codes)
        if not classes.all():
            for code in set(codes[classes == 0].tolist()):
                _describe(code)
            classes = _CLASSES.take(codes)
        return cls(codes, classes)

    def having(self, bits: int) -> BoolArray:
        return (self.classes & bits).astype(np.bool_)

    def words(self) -> tuple[list[str], IntArray]:
        """Return the runs of letters and digits, lower-cased, and the offset of each."""
        lower = _LOWER.take(self.codes)
        ideographs = self.having(IDEOGRAPH)
        starts = _run_starts(lower != _BLANK, ideographs)
        if ideographs.any():
            lower = np.insert(lower, starts, _BLANK)
        return lower.tobytes().decode("utf-32-le").split(), starts

    def counted_word_starts(self) -> IntArray:
        """Return the offsets of the words that a word cap counts.

        They are what white space separates, and each ideograph or kana is one more.
        """
        ideographs = self.having(IDEOGRAPH)
        starts = _run_starts(~self.having(SPACE), np.zeros_like(ideographs))
        if ideographs.any():
            after = np.flatnonzero(ideographs[:-1] & self.having(LETTER | DIGIT)[1:]) + 1
            starts = np.union1d(np.union1d(starts, after), np.flatnonzero(ideographs))
        return starts


def split_words(text: str) -> list[str]:
    """Return a text's lower-cased words, in any script; an ideograph or a kana is one word."""
    return Characters.of(text).words()[0]


def count_words(text: str) -> int:
    """Return a text's length as a word cap counts it."""
    return len(Characters.of(text).counted_word_starts())


def _run_starts(inside: BoolArray, alone: BoolArray) -> IntArray:
    """Return where runs of `inside` start, when each `alone` character is a run of its own."""
    joins = inside & ~alone
    starts = inside.copy()
    starts[1:] &= ~(joins[1:] & joins[:-1])
    return starts.nonzero()[0]


def _describe(code: int) -> None:
    character = chr(code)
    category = unicodedata.category(character)
    # Variation selectors are marks too, but they follow emoji.
    is_mark = category[0] == "M" and not 0xFE00 <= code <= 0xFE0F
    is_letter = category[0] == "L" or is_mark or character in _WITHIN_WORDS
    is_digit = category[0] == "N"
    is_ideograph = is_letter and unicodedata.name(character, "").startswith(_IDEOGRAPH_NAMES)
    # Set before the class, which tells other threads that the character is described.
    _LOWER[code] = ord(character.lower()[0]) if is_letter or is_digit else _BLANK
    _CLASSES[code] = (
        _KNOWN
        | LETTER * is_letter
        | DIGIT * is_digit
        | UPPER * character.isupper()
        | SPACE * character.isspace()
        | IDEOGRAPH * is_ideograph
        | QUOTE * (character in _QUOTES)
    )
