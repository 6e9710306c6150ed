"""Sentences that lean on the one before, and cannot be understood without it."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from extrait.selection.candidates import Candidates, Statement
from extrait.text.analysis import Analysis
from extrait.text.characters import DIGIT, END_MARK, LETTER, LOWER, PAUSE, QUOTES, UPPER, Characters
from extrait.text.language import get_language

_LONGEST_PHRASE = 4
# Further in, a pointing word may well point within its own sentence.
_OPENING_WORDS = 6
_QUOTE = re.compile(f"[{QUOTES}]")
_OPENING_QUOTES, _CLOSING_QUOTES = "«„「『", "»”」』"


class _Phrases(NamedTuple):
    """A language's listed phrases, as the hashes of their words."""

    leans: dict[tuple[int, ...], bool]
    first_words: frozenset[int]
    pointing: frozenset[int]


def is_leaning(statement: Statement, candidates: Candidates) -> bool:
    """Tell what opens with a connective, a pronoun or a small letter, or ends a quotation."""
    analysis = candidates.analysis
    return statement.index > 0 and (
        _opens_with_a_phrase(statement)
        or _ends_quotation(statement, analysis)
        or (_opens_small(statement, analysis) and candidates.habit(_capitals, statement) > 0.5)
    )


def _opens_with_a_phrase(statement: Statement) -> bool:
    """Tell whether the first listed phrase, at its longest, is a leaning one."""
    (leans, first_words, pointing), words = _phrases(statement.language), statement.opening
    if words[0] not in first_words and pointing.isdisjoint(words):
        return False
    for place, word in enumerate(words[:_OPENING_WORDS]):
        if word in (pointing if place else first_words):
            for end in range(place + _LONGEST_PHRASE, place, -1):
                if (verdict := leans.get(tuple(words[place:end]))) is not None:
                    return verdict
    return False


def _ends_quotation(statement: Statement, analysis: Analysis) -> bool:
    quotes = _QUOTE.findall(statement.text)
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


@cache
def _phrases(code: str) -> _Phrases:
    language = get_language(code)
    listed = [*language.leaning, *language.standalone]
    words = iter(Characters(" ".join(listed)).word_hashes.tolist())
    leans = {tuple(islice(words, each.count("_") + 1)): each in language.leaning for each in listed}
    pointing = Characters(" ".join(language.pointing)).word_hashes.tolist()
    return _Phrases(leans, frozenset(phrase[0] for phrase in leans), frozenset(pointing))
