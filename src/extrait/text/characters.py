"""A text as an array of character classes, from which words are found and counted."""

import unicodedata
from functools import cache, cached_property

import numpy as np

from extrait.arrays import BoolArray, IntArray, ranges, run_lengths
from extrait.text.sentences import CLOSERS, END_MARKS

LETTER = 1
DIGIT = 2
UPPER = 4
LOWER = 8
SPACE = 16
IDEOGRAPH = 32
"""A Han character or a kana. With no spaces to go by, each is a word of its own."""
QUOTE = 64
CLOSER = 128
"""What may follow a sentence's end mark."""
END_MARK = 256
QUESTION_MARK = 512
PAUSE = 1024
"""A comma or a colon."""
BRACKET = 2048
"""An opening one."""
UNIT = 4096
RELATION = 8192
HYPHEN = 16384
_KNOWN = 32768

QUOTES, PAUSES, QUESTION_MARKS = '"“”„«»「」『』', ",:，：", "?？؟"
_MARKS = {
    QUOTE: QUOTES,
    CLOSER: CLOSERS,
    END_MARK: END_MARKS,
    QUESTION_MARK: QUESTION_MARKS,
    PAUSE: PAUSES,
    BRACKET: "([（",
    UNIT: "%％$€£¥",
    RELATION: "=<>±≤≥",
    HYPHEN: "-‐‑–—",
}
_IDEOGRAPH_NAMES = ("CJK ", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "IDEOGRAPHIC ITERATION")
# The soft hyphen and the joiners are invisible, and lie within words.
_WITHIN_WORDS = "\u00ad\u200c\u200d"
_BLANK = ord(" ")
WORD_HASHING = "polynomial-64-1"
"""The name of the scheme of `word_hashes`. Models store them, so another needs another name."""
# Any large odd number: a word's hash is its letters as the digits of a number in this base.
_BASE = 0x9E3779B97F4A7C15
_INVERSE_BASE = pow(_BASE, -1, 2**64)
_KEPT_POWERS = 1 << 17

# By code point. Filled as characters are met: describing all of Unicode would take a second.
_CLASSES = np.zeros(0x110000, np.uint16)
_FOLDED = np.zeros(0x110000, np.uint64)  # the lower-case letter or digit; 0 for anything else


class Characters:
    """The code point and the class bits of each character of a text."""

    def __init__(self, text: str) -> None:
        self.codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
        self.classes = _CLASSES.take(self.codes)
        if np.count_nonzero(self.classes) < len(text):
            for code in set(self.codes[self.classes == 0].tolist()):
                _describe(code)
            self.classes = _CLASSES.take(self.codes)
        self._ideographs = self.codes[:0] if text.isascii() else self.having(IDEOGRAPH).nonzero()[0]

    def having(self, bits: int) -> BoolArray:
        return (self.classes & bits).astype(np.bool_)

    def count_letters(self, start: int, end: int) -> int:
        return self._letters.count(1, start, end)

    def count_ideographs(self, start: int, end: int) -> int:
        if not len(self._ideographs):
            return 0
        first, last = self._ideographs.searchsorted((start, end))
        return int(last - first)

    @cached_property
    def _letters(self) -> bytes:
        return self.having(LETTER).tobytes()

    @cached_property
    def word_starts(self) -> IntArray:
        """The offsets of the runs of letters and digits."""
        return self._run_starts(self.having(LETTER | DIGIT))

    def counted_word_starts(self) -> IntArray:
        """Return the offsets of the words that a word cap counts.

        They are what white space separates, and each ideograph or kana is one more.
        """
        return self._run_starts(~self.having(SPACE))

    @cached_property
    def word_hashes(self) -> IntArray:
        """A 64-bit hash of each lower-cased word, made without a string of any."""
        size, starts = len(self.codes), self.word_starts
        # One table of powers serves each block of the text, times the power at which it starts.
        powers, firsts = _powers(), range(0, size, _KEPT_POWERS)
        scales = np.array([pow(_BASE, first, 2**64) for first in firsts], np.uint64)
        digits = _FOLDED.take(self.codes)
        for first, scale in zip(firsts, scales, strict=True):
            digits[first : first + _KEPT_POWERS] *= powers[: size - first] * scale
        # Each sum carries the base to the power of its offset; take that out again.
        blocks, places = np.divmod(size - 1 - starts, _KEPT_POWERS)
        hashes: IntArray = np.add.reduceat(digits, starts) * powers.take(places) * scales[blocks]
        return (hashes * np.uint64(pow(_INVERSE_BASE, size, 2**64))).view(np.int64)

    def word_classes(self) -> IntArray:
        """Return the class bits of each word together with all up to the next word."""
        classes: IntArray = np.bitwise_or.reduceat(self.classes, self.word_starts)
        return classes

    def spell(self, which: IntArray | slice = slice(None)) -> list[str]:
        """Return the lower-cased words, or only some of them."""
        starts = self.word_starts
        lengths = run_lengths(starts, len(self.codes))[which] + 1
        letters = _FOLDED.take(self.codes.take(ranges(starts[which], lengths), mode="clip"))
        letters[lengths.cumsum() - 1] = 0
        return np.maximum(letters, _BLANK).astype("<u4").tobytes().decode("utf-32-le").split()

    def _run_starts(self, inside: BoolArray) -> IntArray:
        starts = inside.copy()
        np.greater(inside[1:], inside[:-1], out=starts[1:])
        if len(self._ideographs):
            starts[self._ideographs] = True
            after = self._ideographs[self._ideographs + 1 < len(inside)] + 1
            starts[after[self.classes.take(after) & (LETTER | DIGIT) > 0]] = True
        return starts.nonzero()[0]


def split_words(text: str) -> list[str]:
    """Return a text's lower-cased words, in any script; an ideograph or a kana is one word."""
    return Characters(text).spell()


def count_words(text: str) -> int:
    """Return a text's length as a word cap counts it."""
    return len(Characters(text).counted_word_starts())


@cache
def _powers() -> IntArray:
    powers = np.full(_KEPT_POWERS, _BASE, np.uint64)
    return powers.cumprod(out=powers)


def _describe(code: int) -> None:
    character = chr(code)
    category = unicodedata.category(character)
    # Variation selectors are marks too, but they follow emoji.
    is_mark = category[0] == "M" and not 0xFE00 <= code <= 0xFE0F
    is_letter = category[0] == "L" or is_mark or character in _WITHIN_WORDS
    is_digit = category[0] == "N"
    is_ideograph = is_letter and unicodedata.name(character, "").startswith(_IDEOGRAPH_NAMES)
    # Set before the class, which tells other threads that the character is described.
    _FOLDED[code] = ord(character.lower()[0]) if is_letter or is_digit else 0
    _CLASSES[code] = (
        _KNOWN
        | LETTER * is_letter
        | DIGIT * is_digit
        | UPPER * character.isupper()
        | LOWER * character.islower()
        | SPACE * character.isspace()
        | IDEOGRAPH * is_ideograph
        | sum(bit for bit, marks in _MARKS.items() if character in marks)
    )
