"""What is known of each language, and which one a text is in."""

import re
import tomllib
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from extrait.errors import OptionError

UNKNOWN = "und"

# Windows spread over the text, so that an English licence does not hide a French novel.
_WINDOWS = 5
_WINDOW_CHARACTERS = 240
# Below this share of stop words, a vote is a coincidence: the language is one that we lack.
_MIN_STOP_SHARE = 0.08
# Japanese mixes kana with ideographs; Chinese has next to none.
_MIN_KANA_SHARE = 0.05
_WORD = re.compile(r"[^\s.,;:!?'’\"“”«»()।،-]+")
_PAST_LATIN = re.compile(r"[\u0370-\u1dff\u3040-\ud7ff]")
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
    standalone: frozenset[str]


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
    sample = _sample(text).lower()
    candidates, voters = _languages_in(_script(sample))
    if len(candidates) == 1:
        return candidates[0]
    words = _WORD.findall(sample)
    votes = dict.fromkeys(candidates, 0.0)
    counts = Counter(filter(voters.__contains__, words))
    for word, count in counts.items():
        codes = voters[word]
        vote = count * len(codes) ** -0.5  # a word that many languages share says less
        for code in codes:
            votes[code] += vote
    best = max(votes, key=votes.__getitem__, default=UNKNOWN)
    stop_words = sum(map(counts.__getitem__, get_language(best).stop_words.intersection(counts)))
    return best if stop_words > _MIN_STOP_SHARE * len(words) else UNKNOWN


def _sample(text: str) -> str:
    step = len(text) // _WINDOWS
    if step <= _WINDOW_CHARACTERS:
        return text
    starts = range((step - _WINDOW_CHARACTERS) // 2, _WINDOWS * step, step)
    return " ".join(text[start : start + _WINDOW_CHARACTERS] for start in starts)


def _script(sample: str) -> str:
    letters = [] if sample.isascii() else _PAST_LATIN.findall(sample)
    # Other scripts win from a quarter of the text on: they often quote Latin names and terms.
    if 4 * len(letters) <= len(sample):
        return "LATIN"
    scripts = Counter(map(_script_of, letters))
    script = scripts.most_common(1)[0][0]
    kana = scripts["HIRAGANA"] + scripts["KATAKANA"]
    return "HIRAGANA" if kana > _MIN_KANA_SHARE * len(letters) else script


@cache
def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


@cache
def _languages_in(script: str) -> tuple[list[str], dict[str, list[str]]]:
    """Return the languages written in a script, and those that each stop word votes for."""
    codes = [code for code, language in _languages().items() if script in language.scripts]
    voters: dict[str, list[str]] = {}
    for code in codes:
        for word in get_language(code).stop_words:
            voters.setdefault(word, []).append(code)
    return codes, voters


@cache
def _languages() -> dict[str, Language]:
    table = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    lists = ("stop_words", "titles", "abbreviations", "numbered", "leaning", "pointing", "standalone")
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
