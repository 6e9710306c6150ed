"""Scraps: sentences that would say nothing to the reader of a summary."""

import re
from functools import cache, partial

import numpy as np

from extrait.selection.candidates import Candidates, Statement
from extrait.text.analysis import Analysis
from extrait.text.characters import DIGIT, PAUSES, QUESTION_MARKS, UPPER, Characters
from extrait.text.language import get_language
from extrait.text.sentences import CLOSERS, END_MARKS
from extrait.text.terms import is_stop_word

_FEWEST_TERMS = 3
_FEWEST_CONTENT_TERMS = 2
# Without an end mark, anything shorter is a label; a longer one may be a bullet's statement,
# unless nearly all the other sentences have theirs.
_FEWEST_TERMS_UNCLOSED, _NEARLY_ALL = 12, 0.9
_IDEOGRAPHS_A_WORD = 2
# Prose is four fifths letters; results full of figures still reach this, formulas do not.
_LEAST_LETTER_SHARE = 0.42
# A sentence this long with under a fifth of the document's usual share of stop words is in
# another language, or a string of names. That shows only where the usual share is high.
_FEWEST_TERMS_FOREIGN, _FOREIGN_SHARE, _TELLING_STOP_SHARE = 10, 0.2, 0.3
# A longer sentence that refers to a table has something of its own to say too.
_MOST_TERMS_POINTER = 12
_MOST_TERMS_LABEL = 3
_NOTATION, _MOST_NOTATION = re.compile(r"[|\\{}]|<[A-Za-z/]"), 1
# Text that has lost its line ends runs a heading into a sentence ("First results The error fell"),
# or a table into its caption.
_RUN_TOGETHER = re.compile(
    r" (?=[A-Z])(?:(?:Fig(?:ure|\.)|Table(?:au)?) \d+ ?: [A-Z]|(?<=[a-zà-ÿ] )"
    r"(?:The|This|These|There|We|Our|In|For|It|Les?|La|Une?|Nous|Ce|Cette|Il|Dans|Pour) [a-zà-ÿ])"
)
_ASIDE = re.compile(r"\([^()]*+\)\.?")
_COLON = re.compile(r":\s")
_AFTER_LAST_MARK = CLOSERS + " \t\r\n\u00a0\u202f"


def is_scrap(statement: Statement, candidates: Candidates) -> bool:
    """Tell what is too short, unfinished, symbols, an aside, a question, foreign, or a pointer."""
    analysis, text, length = candidates.analysis, statement.text, statement.length
    characters, start, end = analysis.characters, statement.start, statement.start + len(text)
    label = _label_length(statement, analysis) if ":" in text else 0
    ideographs = characters.count_ideographs(start, end)
    terms = length - label - ideographs // _IDEOGRAPHS_A_WORD
    if (
        terms < _FEWEST_TERMS
        or len(statement.content) - label < _FEWEST_CONTENT_TERMS
        or characters.count_letters(start, end) < _LEAST_LETTER_SHARE * len(text)
        or text.count("(") > text.count(")")
        or text.count("[") != text.count("]")
        or _RUN_TOGETHER.search(text)
        or _ASIDE.fullmatch(text)
        or len(_NOTATION.findall(text)) > _MOST_NOTATION
    ):
        return True
    mark = "." if text[-1] == "." else _last_mark(text)
    if mark in QUESTION_MARKS and candidates.habit(_questions, statement) < 0.5:
        return True
    if mark not in END_MARKS:
        is_unfinished = mark in PAUSES or terms < _FEWEST_TERMS_UNCLOSED
        if candidates.habit(_end_marks, statement) > (0.5 if is_unfinished else _NEARLY_ALL):
            return True
    stop_share = 1 - len(statement.content) / length
    if stop_share < _FOREIGN_SHARE and terms >= _FEWEST_TERMS_FOREIGN and not ideographs:
        usual = candidates.habit(_stop_words, statement)
        if usual > _TELLING_STOP_SHARE and stop_share < _FOREIGN_SHARE * usual:
            return True
    return _is_pointer(statement, analysis)


def _label_length(statement: Statement, analysis: Analysis) -> int:
    """Return how many terms only say who speaks, as in "Mr Roux: Yes."."""
    if not (colon := _COLON.search(statement.text)):
        return 0
    after = int(analysis.characters.word_starts.searchsorted(statement.start + colon.start()))
    before: int = after - analysis.token_words.item(statement.first)
    return before if before <= _MOST_TERMS_LABEL else 0


def _last_mark(text: str) -> str:
    return text.rstrip(_AFTER_LAST_MARK)[-1]


def _is_pointer(statement: Statement, analysis: Analysis) -> bool:
    """Tell whether a sentence opens with "Table 2" or the like, or says little besides."""
    exhibits, all_pointing = _pointing(statement.language)
    is_short = statement.length <= _MOST_TERMS_POINTER
    pointing, words = (
        (all_pointing, statement.words[:-1]) if is_short else (exhibits, statement.words[:2])
    )
    return not pointing.isdisjoint(words) and any(
        analysis.token_classes.item(following) & (DIGIT | UPPER)
        for following, word in enumerate(words, statement.first + 1)
        if word in pointing
    )


def _share_ending(marks: str, analysis: Analysis, place: int) -> float:
    """Return the share of a document's sentences that end with one of these marks."""
    text, spans = analysis.documents[place].text, analysis.documents[place].spans
    return sum(_last_mark(text[start:end]) in marks for start, end in spans) / len(spans)


_end_marks, _questions = partial(_share_ending, END_MARKS), partial(_share_ending, QUESTION_MARKS)


def _stop_words(analysis: Analysis, place: int) -> float:
    keys = analysis.tokens.part(place, place + 1).keys
    return np.count_nonzero(is_stop_word(keys)) / len(keys)


@cache
def _pointing(code: str) -> list[frozenset[int]]:
    language = get_language(code)
    lists = language.exhibits, language.exhibits | language.signposts
    return [frozenset(Characters(" ".join(words)).word_hashes.tolist()) for words in lists]
