"""What is known of each language, and which one a text is in."""

import re
import struct
import tomllib
import unicodedata
from collections import Counter
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from extrait.errors import OptionError

UNKNOWN = "und"

# Windows spread over the text, so that an English licence does not hide a French novel.
_WINDOWS = 5
_GLANCE_CHARACTERS, _WINDOW_CHARACTERS = 70, 400
_FULL_VOTE, _TALLY_BYTES, _CLEAR_WIN = 100, 4, 2
# Below this share of stop words, a vote is a coincidence: the language is one that we lack.
_MIN_STOP_SHARE = 0.06
# Japanese mixes kana with ideographs; Chinese has next to none.
_MIN_KANA_SHARE = 0.05
_SAMPLED_LETTERS = 100
_PAST_LATIN = r"[\u0370-\u1dff\u3040-\ud7ff]"
_NOT_WESTERN = re.compile(r"[^\x00-\u017f\u2010-\u2122]")
_NOT_LISTS = ("code", "stemmer", "scripts", "ordinals")
_TAG = re.compile(r"([a-z]{2}|und)(?:[-_]\w+)*")


@dataclass(frozen=True)
class Language:
    """One entry of `languages.toml`, which describes the fields."""

    code: str
    stemmer: str | None
    scripts: frozenset[str]
    stop_words: frozenset[str]
    titles: frozenset[str]
    abbreviations: frozenset[str]
    numbered: frozenset[str]
    ordinals: bool
    leaning: frozenset[str]
    pointing: frozenset[str]
    determiners: frozenset[str]
    prepositions: frozenset[str]
    pronouns: frozenset[str]
    referring: frozenset[str]
    standalone: frozenset[str]
    exhibits: frozenset[str]
    signposts: frozenset[str]


def language_code(name: str) -> str:
    """Return the ISO 639-1 code for what a user typed: "fr", "FR", "fr-CA" or "French"."""
    typed = str(name).strip().lower()
    if tag := _TAG.fullmatch(typed):
        return "no" if tag[1] in ("nb", "nn") else tag[1]
    for language in _languages().values():
        if language.stemmer == typed:
            return language.code
    raise OptionError(f'unknown language "{name}". Give a two-letter code such as en or fr.')


@cache
def get_language(code: str) -> Language:
    """Return a language's rules. One that we lack gets English word lists and no stemming."""
    known = _languages()
    return known.get(code) or replace(known["en"], code=code, stemmer=None)


def detect_language(text: str) -> str:
    """Return the language's code, by script and then by a vote of stop words, or "und"."""
    code, is_clear = _vote(_sample(text, _GLANCE_CHARACTERS))
    return code if is_clear else _vote(_sample(text, _WINDOW_CHARACTERS))[0]


def is_western(text: str) -> bool:
    """Tell whether a text has only the usual Latin letters and signs.

    It is then spared the patterns for other scripts, which take milliseconds to compile.
    """
    return text.isascii() or not _NOT_WESTERN.search(text)


def _vote(sample: str) -> tuple[str, bool]:
    """Return the winner, and whether it won by so much that more text would not change it."""
    codes, ballots = _languages_in(_script(sample))
    if len(codes) < 2:
        return (codes[0], True) if codes else (UNKNOWN, False)
    words = sample.replace("'", " ").replace("’", " ").split()
    total = sum(filter(None, map(ballots.get, words)))
    votes = struct.unpack(f"<{len(codes)}I", total.to_bytes(_TALLY_BYTES * len(codes), "little"))
    second, best = sorted(votes)[-2:]
    if best < _MIN_STOP_SHARE * _FULL_VOTE * len(words) or not best:
        return UNKNOWN, False
    return codes[votes.index(best)], best > _CLEAR_WIN * (second + _FULL_VOTE)


def _sample(text: str, window: int) -> str:
    step = len(text) // _WINDOWS
    if step <= window:
        return text.lower()
    starts = range((step - window) // 2, _WINDOWS * step, step)
    return " ".join([text[start : start + window] for start in starts]).lower()


def _script(sample: str) -> str:
    letters = [] if is_western(sample) else re.findall(_PAST_LATIN, sample)
    # Other scripts win from a quarter of the text on: they often quote Latin names and terms.
    if 4 * len(letters) <= len(sample):
        return "LATIN"
    scripts = Counter(map(_script_of, letters[:: len(letters) // _SAMPLED_LETTERS + 1]))
    script = scripts.most_common(1)[0][0]
    kana = scripts["HIRAGANA"] + scripts["KATAKANA"]
    return "HIRAGANA" if kana > _MIN_KANA_SHARE * scripts.total() else script


@cache
def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


@cache
def _languages_in(script: str) -> tuple[list[str], dict[str, int]]:
    """Return the languages written in a script, and each stop word's ballot.

    A ballot packs a tally for every language into one integer, so that one sum counts them all.
    """
    codes = [code for code, language in _languages().items() if script in language.scripts]
    ballots = Counter[str]()
    shared_by = Counter(word for code in codes for word in get_language(code).stop_words)
    for place, code in enumerate(codes):
        for word in get_language(code).stop_words:
            # A word that many languages share says less.
            ballots[word] += round(_FULL_VOTE / shared_by[word] ** 0.5) << 8 * _TALLY_BYTES * place
    return codes, ballots


@cache
def _languages() -> dict[str, Language]:
    table = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    lists = [field.name for field in fields(Language) if field.name not in _NOT_LISTS]
    return {
        code: Language(
            code=code,
            stemmer=entry.get("stemmer"),
            scripts=frozenset(entry.get("script", "LATIN").split()),
            ordinals=entry.get("ordinals", False),
            **{name: frozenset(entry.get(name, "").split()) for name in lists},
        )
        for code, entry in table.items()
    }
