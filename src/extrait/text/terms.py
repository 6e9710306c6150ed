"""Terms: each word's lower-cased stem, hashed to an integer key."""

import threading
import unicodedata
import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np
import Stemmer

from extrait.arrays import BoolArray, FloatArray, IntArray
from extrait.text.language import get_language

HASHING = "crc32-snowball-1"
"""The name of the scheme below. Models store keys, so another scheme needs another name.

From the top, a key's 37 bits are: the CRC-32 of "language:stem" in UTF-8, half the stem's
length (at most 7), whether it starts with a digit, and whether it is a stop word.
"""
KEY_BITS = 37

_STOP_WORD, _NUMBER = 1, 2
_LENGTH_SHIFT, _LENGTH_MASK, _CRC_SHIFT = 2, 7, 5
# Bounds the memory of a long-running process, at about 30 MB a language.
_REMEMBERED_WORDS = 200_000


def term_keys(words: Sequence[str], language: str) -> IntArray:
    """Return the key of each lower-cased word."""
    return np.fromiter(map(_lexicon(language).__getitem__, words), np.int64, len(words))


def stem(word: str, language: str) -> str:
    return _lexicon(language).stem(word)


def strip_accents(word: str) -> str:
    """Return a word without its accents. Marks that make another letter, as in Hindi, stay."""
    if word.isascii():
        return word
    decomposed = unicodedata.normalize("NFKD", word).replace("œ", "oe").replace("æ", "ae")
    return "".join(letter for letter in decomposed if not "\u0300" <= letter <= "\u036f")


def is_stop_word(keys: IntArray) -> BoolArray:
    return (keys & _STOP_WORD).astype(np.bool_)


def is_number(keys: IntArray) -> BoolArray:
    return (keys & _NUMBER).astype(np.bool_)


def relative_length(keys: IntArray) -> FloatArray:
    """Return each stem's length, from 0 to 1 at 14 letters or more."""
    return (keys >> _LENGTH_SHIFT & _LENGTH_MASK) / _LENGTH_MASK


class _Lexicon(dict[str, int]):
    """The keys of the words met so far: most words of a text have been stemmed before."""

    def __init__(self, code: str) -> None:
        language = get_language(code)
        self._stemmer = Stemmer.Stemmer(language.stemmer, 0) if language.stemmer else None
        self._lock = threading.Lock()  # a stemmer has state
        self._salt = zlib.crc32(f"{code}:".encode())
        self._stop_words = language.stop_words

    def stem(self, word: str) -> str:
        if not word.isascii():
            word = unicodedata.normalize("NFKC", word).replace("\u00ad", "")
        # A stop word stays whole, or "on" would be one term with "one", and "mais" with "mai".
        if self._stemmer is None or word in self._stop_words:
            return word
        with self._lock:
            return self._stemmer.stemWord(word) or word

    def __missing__(self, word: str) -> int:
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        stem = self.stem(word)
        is_stop = word in self._stop_words or (
            not word.isascii() and unicodedata.normalize("NFKC", word) in self._stop_words
        )
        key = self[word] = (
            zlib.crc32(stem.encode(), self._salt) << _CRC_SHIFT
            | min(len(stem) // 2, _LENGTH_MASK) << _LENGTH_SHIFT
            | _NUMBER * stem[:1].isdigit()
            | _STOP_WORD * is_stop
        )
        return key


@cache
def _lexicon(language: str) -> _Lexicon:
    return _Lexicon(language)
