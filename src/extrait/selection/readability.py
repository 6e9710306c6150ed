"""Which sentences read badly in a summary: scraps, and those that lean on the one before."""

import re
from functools import cache

import numpy as np

from extrait.arrays import BoolArray, FloatArray
from extrait.text.analysis import Analysis
from extrait.text.characters import IDEOGRAPH
from extrait.text.language import Language, get_language
from extrait.text.terms import is_stop_word

_FEWEST_TERMS = 3
_FEWEST_CONTENT_TERMS = 2
# Without an end mark, anything shorter is a label; a longer one may be a bullet's statement.
_FEWEST_TERMS_UNCLOSED = 8
_IDEOGRAPHS_A_WORD = 2
# Prose is four fifths letters; results full of figures still reach this, formulas do not.
_LEAST_LETTER_SHARE = 0.42
_LONGEST_PHRASE = 4
# Further in, a pointing word may well point within its own sentence.
_OPENING_WORDS = 6
_OPENING_QUOTE = re.compile(r"""[«„「『]|(?<![\w.,!?…])["“](?=\S)""")
_ANY_QUOTE = re.compile(r'["“”„«»「」『』]')


def find_scraps(analysis: Analysis) -> BoolArray:
    """Mark what is too short to state anything, is mostly symbols, or only announces a list."""
    shapes = analysis.shapes
    terms: FloatArray = analysis.term_counts.astype(np.float64)
    ideographs = analysis.token_classes & IDEOGRAPH
    if ideographs.any():
        terms = terms - analysis.sum_by_sentence(ideographs > 0) // _IDEOGRAPHS_A_WORD
    content = analysis.term_counts - analysis.sum_by_sentence(is_stop_word(analysis.token_keys))
    scraps: BoolArray = (
        (terms < _FEWEST_TERMS)
        | (content < _FEWEST_CONTENT_TERMS)
        | (shapes.letter_shares < _LEAST_LETTER_SHARE)
    )
    if not shapes.closed.all() and _is_usual(shapes.closed):
        unfinished = np.array([mark in ":,：" for mark in shapes.last_marks])
        scraps |= ~shapes.closed & (unfinished | (terms < _FEWEST_TERMS_UNCLOSED))
    return scraps


def find_leaning(analysis: Analysis) -> BoolArray:
    """Mark what opens with a connective, a pronoun or a small letter, or ends a quotation."""
    text, spans, words = analysis.document.text, analysis.document.spans, analysis.words
    language = get_language(analysis.document.language)
    first_tokens = analysis.bounds[:-1]
    firsts = analysis.places.take(first_tokens)
    lasts = firsts + np.minimum(analysis.term_counts, _OPENING_WORDS + _LONGEST_PHRASE)
    openings = map(words.__getitem__, map(slice, firsts.tolist(), lasts.tolist()))
    openers, pointing = _first_words(language.code), language.pointing
    leaning = np.array(
        [
            (opening[0] in openers or not pointing.isdisjoint(opening))
            and _leans(opening, language)
            for opening in openings
        ]
    )
    capitalised = analysis.capitalised.take(first_tokens)
    if not capitalised.all() and _is_usual(capitalised):
        for sentence in (~capitalised).nonzero()[0].tolist():
            first_word = text[slice(*spans[sentence])].split(None, 1)[0]
            leaning[sentence] |= first_word.islower() and not any(map(str.isdigit, first_word))
    for sentence in (analysis.shapes.quotes & 1).nonzero()[0].tolist():
        quote = _ANY_QUOTE.search(text, *spans[sentence])
        leaning[sentence] |= quote is not None and not _OPENING_QUOTE.match(text, quote.start())
    leaning[0] = False
    return leaning


def _is_usual(habit: BoolArray) -> bool:
    """Tell whether the document has a habit, so that a sentence without it stands out."""
    return 2 * int(np.count_nonzero(habit)) > len(habit)


def _leans(opening: list[str], language: Language) -> bool:
    """Judge by the first phrase that the language lists, at its longest."""
    for start, word in enumerate(opening[:_OPENING_WORDS]):
        if start == 0 or word in language.pointing:
            for end in range(start + _LONGEST_PHRASE, start, -1):
                phrase = "_".join(opening[start:end])
                if phrase in language.standalone or phrase in language.leaning:
                    return phrase in language.leaning
    return False


@cache
def _first_words(code: str) -> frozenset[str]:
    return frozenset(phrase.partition("_")[0] for phrase in get_language(code).leaning)
