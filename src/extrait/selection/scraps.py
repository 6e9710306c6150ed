"""Scraps: sentences that would say nothing to the reader of a summary."""

from functools import cache

import numpy as np

from extrait.arrays import BoolArray, IntArray, places_in
from extrait.text.analysis import Analysis
from extrait.text.characters import DIGIT, END_MARK, IDEOGRAPH, PAUSE, SPACE, UPPER, Characters
from extrait.text.language import get_language
from extrait.text.terms import is_stop_word

_FEWEST_TERMS = 3
_FEWEST_CONTENT_TERMS = 2
# Without an end mark, anything shorter is a label; a longer one may be a bullet's statement.
_FEWEST_TERMS_UNCLOSED = 12
_IDEOGRAPHS_A_WORD = 2
# Prose is four fifths letters; results full of figures still reach this, formulas do not.
_LEAST_LETTER_SHARE = 0.42
# A sentence this long with under a fifth of the document's usual share of stop words is in
# another language, or a string of names. That shows only where the usual share is high.
_FEWEST_TERMS_FOREIGN, _FOREIGN_SHARE, _TELLING_STOP_SHARE = 10, 0.2, 0.3
# A longer sentence that refers to a table has something of its own to say too.
_MOST_TERMS_POINTER = 12
_MOST_TERMS_LABEL, _COLON = 3, ord(":")


def find_scraps(analysis: Analysis) -> BoolArray:
    """Mark what is too short, unfinished, mostly symbols, foreign, or a pointer to a table."""
    tokens, shapes = analysis.tokens, analysis.shapes
    ideographs = tokens.sum_by_sentence(analysis.token_classes & IDEOGRAPH > 0)
    labels = _label_lengths(analysis)
    terms = tokens.lengths - labels - ideographs // _IDEOGRAPHS_A_WORD
    stop_words = tokens.sum_by_sentence(is_stop_word(tokens.keys))
    usual = tokens.document_means(stop_words) / tokens.document_means(tokens.lengths)
    foreign = (stop_words < _FOREIGN_SHARE * usual * tokens.lengths) & (usual > _TELLING_STOP_SHARE)
    closed = shapes.last_marks & END_MARK > 0
    unfinished = (shapes.last_marks & PAUSE > 0) | (terms < _FEWEST_TERMS_UNCLOSED)
    scraps: BoolArray = (
        (terms < _FEWEST_TERMS)
        | (tokens.lengths - labels - stop_words < _FEWEST_CONTENT_TERMS)
        | (shapes.letter_shares < _LEAST_LETTER_SHARE)
        | (unfinished & ~closed & (tokens.document_means(closed) > 0.5))
        | (foreign & (terms >= _FEWEST_TERMS_FOREIGN) & (ideographs == 0))
    )
    scraps[_pointers(analysis)] = True
    return scraps


def _label_lengths(analysis: Analysis) -> IntArray:
    """Return how many terms of each sentence only say who speaks, as in "Mr Roux: Yes."."""
    characters, (starts, ends) = analysis.characters, analysis.spans.T
    colons = (characters.codes == _COLON).nonzero()[0]
    colons = colons[characters.classes.take(colons + 1, mode="clip") & SPACE > 0]
    firsts = np.append(colons, len(characters.codes)).take(colons.searchsorted(starts))
    before = np.diff(characters.word_starts.searchsorted([starts, firsts]), axis=0)[0]
    lengths: IntArray = before * ((firsts < ends) & (before <= _MOST_TERMS_LABEL))
    return lengths


def _pointers(analysis: Analysis) -> IntArray:
    """Return the sentences that open with "Table 2" or the like, or say little besides."""
    tokens = analysis.tokens
    places = (analysis.token_classes[1:] & (DIGIT | UPPER) > 0).nonzero()[0]
    words = analysis.characters.word_hashes.take(analysis.token_words.take(places))
    sentences = tokens.sentences.take(places)
    starts, ends = tokens.bounds.take(sentences), tokens.bounds.take(sentences + 1)
    opens, is_short = places - starts <= 1, ends - starts <= _MOST_TERMS_POINTER
    found = np.zeros(len(places), np.bool_)
    for language, in_language in analysis.sentences_by_language().items():
        exhibits, signposts = (places_in(each, words) > 0 for each in _pointing(language))
        found |= (exhibits & opens | (exhibits | signposts) & is_short) & in_language[sentences]
    pointers: IntArray = sentences[found & (places + 1 < ends)]
    return pointers


@cache
def _pointing(code: str) -> list[IntArray]:
    language = get_language(code)
    lists = language.exhibits, language.signposts
    return [np.sort(Characters(" ".join(words)).word_hashes) for words in lists]
