"""How a line or a block opens and ends."""

import re

from extrait.text.language import get_language
from extrait.text.sentences import CLOSERS, END_MARKS

BULLETS = "-*+•‣◦▪▫●○■□◆►▶➢➤✓✔–—·・\uf0b7\uf0a7\uf0d8\uf0fc"
"""With the private characters by which Word's symbol fonts draw them."""
LIST_MARKER = re.compile(
    rf"(?:[{BULLETS}]|\(?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})\)|\d{{1,2}}\."
    r"|[a-z]\.(?= [A-Z]))[ \t\u00a0]++(?=\S)"
)

_END_MARKS = frozenset(END_MARKS)
_AFTER_END_MARK = CLOSERS + " \u00a0\u202f"
# A note's number or a citation, after the end mark: "was shown.[4]", "was shown.12".
_NOTE_CALL = r"[^\W\d][.!?][\"”’)]?(?:\d{1,3}|(?:\ ?\[[\d,–\ -]{1,20}\]){1,4})$"
_LONGEST_NOTE_CALL = 30
_LONGEST_ADDRESS = 200
_REST_OF_ADDRESS = r"(?!https?:)(?:[\w-]*+(?:/|\.\w|[=_#?]\w)|[a-z\d-]++(?:\)|\.?$))"
# Shorter than this, a block with no end mark is a heading or a label, not half a sentence.
_SHORTEST_CUT_BLOCK = 45
# Words that cannot end a sentence or a title, in the commonest languages.
_LINKING_WORDS = frozenset(
    "the a an of and or to in for with by from that as at than is are was were its their "  # noqa: SIM905
    "le la les un une des du de et ou à au aux en dans par pour sur que qui "
    "der die das den dem und oder von mit für im el los las del y con il di e".split()
)


def is_closed(text: str) -> bool:
    """Tell whether a text ends as a sentence does."""
    if text[-1:] in _END_MARKS or text.rstrip(_AFTER_END_MARK)[-1:] in _END_MARKS:
        return True
    may_be_called = text[-1:] == "]" or text[-1:].isdigit()
    return may_be_called and re.search(_NOTE_CALL, text[-_LONGEST_NOTE_CALL:]) is not None


def is_left_hanging(text: str) -> bool:
    """Tell whether a text stops where nothing can: at a comma, within a word or at "the"."""
    if text[-1] in "-\u00ad":
        return text[-2:-1].isalpha()
    return text[-1] in ",，、" or text[-8:].split()[-1] in _LINKING_WORDS


def opens_in_lower_case(text: str) -> bool:
    """Tell whether a text opens as no sentence does. "iPhone" and "t-SNE" may open one."""
    return text[0] in ",;)" or (text[0].islower() and text[:12].split()[0].islower())


def is_opening_word(word: str) -> bool:
    """Tell whether a word has a capital that only the start of a sentence explains."""
    lower = word.lower().rstrip(",")
    return (word.istitle() and not word[1:2].isupper()) and any(
        lower in get_language(code).stop_words for code in ("en", "fr", "de")
    )


def is_cut_between(before: str, after: str) -> bool:
    """Tell whether a sentence goes on from one block to the next, as where a page ended."""
    if len(before) < _SHORTEST_CUT_BLOCK or before[-1] in ".:;}" or is_closed(before):
        return False
    if before.startswith("$$") or (len(after) < _SHORTEST_CUT_BLOCK and not is_closed(after)):
        return False
    if opens_in_lower_case(after):
        return not after.startswith(("http", "www."))
    is_hanging = is_left_hanging(before) and before[-1] != ","
    return is_hanging and after[0].isalnum() and not is_opening_word(after[:20].split()[0])


def is_cut_address(line: str, following: str) -> bool:
    """Tell whether a line end falls within a web address."""
    return (
        line[-1] in "/._-:"
        and re.search(r"(?:https?:|www\.)\S*$", line[-_LONGEST_ADDRESS:]) is not None
        and re.match(_REST_OF_ADDRESS, following) is not None
    )


def capital_share(words: list[str]) -> float:
    """Return the share of capitalised words among those that open with a letter of either case."""
    capitals = sum(word[0].isupper() for word in words)
    return capitals / max(1, capitals + sum(word[0].islower() for word in words))
