"""Terms: each word's lower-cased stem, hashed to an integer key."""

import threading
import unicodedata
import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np
import Stemmer

from extrait.arrays import BoolArray, FloatArray, IntArray
from extrait.text.characters import Characters
from extrait.text.language import get_language

HASHING = "crc32-snowball-1"
"""The name of the scheme below. Models store keys, so another scheme needs another name.

From the top, a key's 37 bits are: the CRC-32 of "language:stem" in UTF-8, half the stem's
length (at most 7), whether it starts with a digit, and whether it is a stop word.
"""
KEY_BITS = 37

STOP_WORD, NUMBER = 1, 2
_LENGTH_SHIFT, _LENGTH_MASK, _CRC_SHIFT = 2, 7, 5
_SLOT_BITS = 18


def term_keys(characters: Characters, language: str, which: IntArray | None = None) -> IntArray:
    """Return the key of each word, or of only some of them."""
    return _lexicon(language).keys(characters, which)


def text_keys(text: str, language: str) -> IntArray:
    return term_keys(Characters(text), language)


def stems(words: Sequence[str], language: str) -> list[str]:
    return _lexicon(language).stems(_normalised(words))


def strip_accents(word: str) -> str:
    """Return a word without its accents. Marks that make another letter, as in Hindi, stay."""
    if word.isascii():
        return word
    decomposed = unicodedata.normalize("NFKD", word).replace("œ", "oe").replace("æ", "ae")
    return "".join(letter for letter in decomposed if not "\u0300" <= letter <= "\u036f")


def is_stop_word(keys: IntArray) -> BoolArray:
    return (keys & STOP_WORD).astype(np.bool_)


def is_number(keys: IntArray) -> BoolArray:
    return (keys & NUMBER).astype(np.bool_)


def relative_length(keys: IntArray) -> FloatArray:
    """Return each stem's length, from 0 to 1 at 14 letters or more."""
    return (keys >> _LENGTH_SHIFT & _LENGTH_MASK) / _LENGTH_MASK


class _Lexicon:
    """One language's stemmer, and a table of the keys of words met lately (4 MB).

    Most words of a text have been stemmed before, and are looked up by hash all at once.
    """

    def __init__(self, code: str) -> None:
        language = get_language(code)
        self._stemmer = Stemmer.Stemmer(language.stemmer, 0) if language.stemmer else None
        self._salt = zlib.crc32(f"{code}:".encode())
        self._stop_words = language.stop_words
        self._met = np.zeros((1 << _SLOT_BITS, 2), np.int64)  # (word's hash, key)
        self._lock = threading.RLock()  # the table and the stemmer both have state

    def keys(self, characters: Characters, which: IntArray | None) -> IntArray:
        hashes = characters.word_hashes if which is None else characters.word_hashes.take(which)
        slots = hashes >> 64 - _SLOT_BITS & (1 << _SLOT_BITS) - 1
        with self._lock:
            met = self._met.take(slots, axis=0)
            keys, new = met[:, 1].copy(), (met[:, 0] != hashes).nonzero()[0]
            if len(new):
                unmet = hashes.take(new).tolist()
                places = dict(zip(unmet, new.tolist(), strict=True))
                distinct = np.fromiter(places.values(), np.int64, len(places))
                words = characters.spell(distinct if which is None else which[distinct])
                found = dict(zip(places, self._keys_of(words), strict=True))
                keys[new] = np.fromiter(map(found.__getitem__, unmet), np.int64, len(unmet))
                met[:, 0], met[:, 1] = hashes, keys
                self._met[slots.take(distinct)] = met.take(distinct, axis=0)
        return keys

    def stems(self, words: list[str]) -> list[str]:
        if self._stemmer is None:
            return words
        with self._lock:
            stemmed = self._stemmer.stemWords(words)
        # A stop word stays whole, or "on" would be one term with "one", and "mais" with "mai".
        whole = self._stop_words
        pairs = zip(words, stemmed, strict=True)
        return [word if word in whole else stem or word for word, stem in pairs]

    def _keys_of(self, words: list[str]) -> list[int]:
        words, salt, stop_words = _normalised(words), self._salt, self._stop_words
        return [
            zlib.crc32(stem.encode(), salt) << _CRC_SHIFT
            | (len(stem) // 2 if len(stem) < 2 * _LENGTH_MASK else _LENGTH_MASK) << _LENGTH_SHIFT
            | (STOP_WORD if word in stop_words else NUMBER if stem[:1].isdigit() else 0)
            for word, stem in zip(words, self.stems(words), strict=True)
        ]


def _normalised(words: Sequence[str]) -> list[str]:
    lines = unicodedata.normalize("NFKC", "\n".join([*words, ""]))
    return lines.replace("\u00ad", "").split("\n")[:-1]


@cache
def _lexicon(language: str) -> _Lexicon:
    return _Lexicon(language)
