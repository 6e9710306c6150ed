"""Sentences that lean on the one before, and cannot be understood without it."""

from functools import cache

import numpy as np

from extrait.arrays import BoolArray, IntArray, places_in, ranges
from extrait.text.analysis import Analysis
from extrait.text.characters import (
    DIGIT,
    END_MARK,
    LETTER,
    LOWER,
    PAUSE,
    UPPER,
    Characters,
)
from extrait.text.language import get_language

_LONGEST_PHRASE = 4
# Further in, a pointing word may well point within its own sentence.
_OPENING_WORDS = 6
_PHRASE_BASE = 0x100000001B3
_OPENING_QUOTES = np.array([ord(quote) for quote in "«„「『"])
_CLOSING_QUOTES = np.array([ord(quote) for quote in "»”」』"])


def find_leaning(analysis: Analysis) -> BoolArray:
    """Mark what opens with a connective, a pronoun or a small letter, or ends a quotation."""
    tokens, classes = analysis.tokens, analysis.characters.classes
    firsts = analysis.characters.word_starts.take(analysis.token_words.take(tokens.bounds[:-1]))
    first, second = classes.take(firsts), classes.take(firsts + 1, mode="clip")
    # "mRNA" and "p53" keep their small letter at the start of a sentence.
    small = (first & LOWER > 0) & (second & (UPPER | DIGIT) == 0)
    leaning: BoolArray = (
        small & (tokens.document_means(first & UPPER > 0) > 0.5)
    ) | _ends_quotation(analysis)
    for language, in_language in analysis.sentences_by_language().items():
        leaning[_opening_with_a_phrase(analysis, in_language.nonzero()[0], language)] = True
    leaning[tokens.document_bounds[:-1]] = False
    return leaning


def _ends_quotation(analysis: Analysis) -> BoolArray:
    shapes, characters = analysis.shapes, analysis.characters
    marks = characters.codes.take(shapes.first_quotes)[:, None]
    touches = characters.classes.take(shapes.first_quotes - 1) & (LETTER | DIGIT | END_MARK | PAUSE)
    touches_word = (touches > 0) & (shapes.first_quotes > analysis.spans[:, 0])
    closes = (marks == _CLOSING_QUOTES).any(1) | touches_word & (marks != _OPENING_QUOTES).all(1)
    ends: BoolArray = closes & (shapes.quotes & 1 > 0)
    return ends


def _opening_with_a_phrase(analysis: Analysis, sentences: IntArray, language: str) -> IntArray:
    """Return those of the sentences whose first listed phrase, at its longest, is a leaning one."""
    phrases, verdicts, pointing = _phrases(language)
    tokens, words = analysis.tokens, analysis.characters.word_hashes
    firsts = analysis.token_words.take(tokens.bounds.take(sentences))
    lengths = tokens.lengths.take(sentences)
    openings = np.minimum(lengths, _OPENING_WORDS)
    places, owners = ranges(firsts, openings), np.arange(len(sentences)).repeat(openings)
    tried = (places == firsts.take(owners)) | (places_in(pointing, words.take(places)) > 0)
    places, owners = places[tried], owners[tried]
    ends = (firsts + lengths).take(owners)
    found, hashes = np.zeros(len(places), np.int64), np.zeros(len(places), np.int64)
    for length in range(_LONGEST_PHRASE):
        hashes = hashes * _PHRASE_BASE + words.take(places + length, mode="clip")
        match = places_in(phrases, hashes) * (places + length < ends)
        found = np.where(match, match, found)
    owners, found = owners[found > 0], found[found > 0]
    is_first = np.diff(owners, prepend=-1) > 0
    leaning: IntArray = sentences.take(owners[is_first & verdicts.take(found - 1)])
    return leaning


@cache
def _phrases(code: str) -> tuple[IntArray, BoolArray, IntArray]:
    """Return the listed phrases' sorted hashes, whether each leans, and the pointing words."""
    language = get_language(code)
    listed = [*language.leaning, *language.standalone]
    lengths = np.array([phrase.count("_") + 1 for phrase in listed], np.int64)
    words, starts = Characters(" ".join(listed)).word_hashes, lengths.cumsum() - lengths
    hashes = np.zeros(len(listed), np.int64)
    for length in range(_LONGEST_PHRASE):
        longer = lengths > length
        hashes[longer] = hashes[longer] * _PHRASE_BASE + words[starts[longer] + length]
    order = hashes.argsort()
    pointing = np.sort(Characters(" ".join(language.pointing)).word_hashes)
    return hashes[order], order < len(language.leaning), pointing
