"""Sentences that lean on the one before, and cannot be understood without it."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from extrait.selection.candidates import Candidates, Statement
from extrait.text.analysis import Analysis
from extrait.text.characters import DIGIT, END_MARK, LETTER, LOWER, PAUSE, QUOTES, UPPER, Characters
from extrait.text.language import get_language
from extrait.text.terms import STOP_WORD

_LONGEST_PHRASE = 4
# Past these, or past the first clause, a word may well point within its own sentence.
_OPENING_WORDS, _FIRST_CLAUSE_WORDS = 6, 12
# A sentence under both leaves too much unsaid: "Washington's is $9.47."
_FEWEST_TERMS, _LEAST_SHARE_OF_USUAL_LENGTH = 8, 0.35
_QUOTE = re.compile(f"[{QUOTES}]")
_ALL_QUOTED = re.compile(rf"[{QUOTES}][^{QUOTES}]*+\W*")
_OPENING_QUOTES, _CLOSING_QUOTES = "«„「『", "»”」』"


class _Phrases(NamedTuple):
    """A language's lists, as the hashes of their words."""

    leans: dict[tuple[int, ...], bool]
    first_words: frozenset[int]
    pointing: frozenset[int]
    determiners: frozenset[int]
    prepositions: frozenset[int]
    pointing_or_pronouns: frozenset[int]
    referring_words: frozenset[int]
    referring_pairs: frozenset[tuple[int, ...]]


def is_leaning(statement: Statement, candidates: Candidates) -> bool:
    """Tell what opens with a connective or a pronoun, refers outside itself, or goes on from
    another sentence: a bare quotation, a small first letter, a few words amid long sentences."""
    if not statement.index:
        return False
    analysis, phrases, words = candidates.analysis, _phrases(statement.language), statement.words
    if statement.length < _FEWEST_TERMS:
        usual = candidates.habit(_usual_length, statement)
        if statement.length < _LEAST_SHARE_OF_USUAL_LENGTH * usual:
            return True
    return (
        _opens_with_a_phrase(statement, phrases, analysis)
        or not phrases.referring_words.isdisjoint(words)
        or not phrases.referring_pairs.isdisjoint(pairwise(words))
        or (not phrases.determiners.isdisjoint(words) and _points_out(statement, phrases, analysis))
        or _is_bare_quotation(statement, analysis)
        or (_opens_small(statement, analysis) and candidates.habit(_capitals, statement) > 0.5)
    )


def _opens_with_a_phrase(statement: Statement, phrases: _Phrases, analysis: Analysis) -> bool:
    """Tell whether the first listed phrase is a leaning one."""
    words = statement.words
    opening = words[:_FIRST_CLAUSE_WORDS]
    pointing = (
        phrases.pointing_or_pronouns if words[0] in phrases.prepositions else phrases.pointing
    )
    if words[0] not in phrases.first_words and pointing.isdisjoint(opening):
        return False
    for place, word in enumerate(opening):
        if word not in (pointing if place else phrases.first_words):
            continue
        if place >= _OPENING_WORDS and not (
            word in phrases.pointing and _is_in_first_clause(statement, place, analysis)
        ):
            continue
        if (verdict := _verdict(words, place, phrases)) is not None:
            return verdict
    return False


def _verdict(words: list[int], place: int, phrases: _Phrases) -> bool | None:
    """Tell whether the longest listed phrase at a place leans, if there is one."""
    for end in range(place + _LONGEST_PHRASE, place, -1):
        if (verdict := phrases.leans.get(tuple(words[place:end]))) is not None:
            return verdict
    return None


def _points_out(statement: Statement, phrases: _Phrases, analysis: Analysis) -> bool:
    """Tell whether "this" or the like stands before a noun that the sentence has not named."""
    keys = analysis.tokens.keys[statement.first : statement.first + statement.length].tolist()
    for place, word in enumerate(statement.words):
        if word in phrases.determiners and _verdict(statement.words, place, phrases):
            # Before a stop word it is a pronoun, which so late in a sentence points within it.
            noun = keys[place + 1 : place + 3]
            named = {key for key in keys[:place] if not key & STOP_WORD}
            if noun and not noun[0] & STOP_WORD and named.isdisjoint(noun):
                return True
    return False


def _is_in_first_clause(statement: Statement, place: int, analysis: Analysis) -> bool:
    start = analysis.characters.word_starts.item(analysis.token_words.item(statement.first + place))
    return not any(mark in statement.text[: start - statement.start] for mark in ",;:")


def _is_bare_quotation(statement: Statement, analysis: Analysis) -> bool:
    """Tell a quotation that names no speaker, or the end of one that began earlier."""
    if not (quotes := _QUOTE.findall(statement.text)):
        return False
    if _ALL_QUOTED.fullmatch(statement.text):
        return True
    if len(quotes) % 2 == 0 or quotes[0] in _OPENING_QUOTES:
        return False
    place = statement.text.index(quotes[0])
    before = analysis.characters.classes.item(statement.start + place - 1) if place else 0
    return quotes[0] in _CLOSING_QUOTES or before & (LETTER | DIGIT | END_MARK | PAUSE) > 0


def _opens_small(statement: Statement, analysis: Analysis) -> bool:
    """Terms such as "mRNA" and "p53" keep their small letter at the start of a sentence."""
    first, characters = statement.first, analysis.characters
    if not analysis.token_classes.item(first) & LOWER:
        return False
    start = characters.word_starts.item(analysis.token_words.item(first))
    return not characters.classes.item(start + 1) & (UPPER | DIGIT)


def _capitals(analysis: Analysis, document: int) -> float:
    """Return the share of a document's sentences that open with a capital."""
    firsts = analysis.tokens.bounds[
        slice(*analysis.tokens.document_bounds[document : document + 2])
    ]
    return np.count_nonzero(analysis.token_classes.take(firsts) & UPPER) / len(firsts)


def _usual_length(analysis: Analysis, document: int) -> float:
    tokens = analysis.tokens.part(document, document + 1)
    return len(tokens.keys) / tokens.size


@cache
def _phrases(code: str) -> _Phrases:
    language = get_language(code)
    leans = dict.fromkeys(_hashed(language.leaning | language.pronouns), True)
    leans |= dict.fromkeys(_hashed(language.standalone), False)
    referring = _hashed(language.referring)
    return _Phrases(
        leans,
        _first_words(leans),
        _first_words(_hashed(language.pointing)),
        _first_words(_hashed(language.determiners)),
        _first_words(_hashed(language.prepositions)),
        _first_words(_hashed(language.pointing | language.pronouns)),
        _first_words(each for each in referring if len(each) == 1),
        frozenset(referring),
    )


def _hashed(phrases: Collection[str]) -> list[tuple[int, ...]]:
    words = iter(Characters(" ".join(phrases)).word_hashes.tolist())
    return [tuple(islice(words, phrase.count("_") + 1)) for phrase in phrases]


def _first_words(phrases: Iterable[tuple[int, ...]]) -> frozenset[int]:
    return frozenset(phrase[0] for phrase in phrases)
