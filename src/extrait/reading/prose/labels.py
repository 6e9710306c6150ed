"""Short blocks that are no sentences: headings, labels and the entries of a list."""

import re
from collections.abc import Iterator

from extrait.document import CELL, HEADING, PROSE, Block, Kind
from extrait.reading.prose.headings import NAMES, heading_depth, heading_name
from extrait.reading.prose.kinds import SENTENCE_END, count_ideographs, is_names, kind_of
from extrait.reading.prose.marks import LIST_MARKER, is_closed, is_left_hanging, is_opening_word

_RUN_IN_ABSTRACT = r"[*_]{0,2}(?i:abstract|résumé|summary)[*_]{0,2} ?[.:—–][*_]{0,2}\s*+(?=[^a-z])"
_ABSTRACT_OPENINGS = ("Abstract", "ABSTRACT", "Résumé", "RÉSUMÉ", "Summary", "SUMMARY", "**Abs")

_QUANTITY = r"(?:Mill|Bill|Trill|Mio|Mrd|Per ?cent|Prozent|[A-Z]b)"

_LONGEST_HEADING = 160
_WORDS_IN_HEADING = 12
_WORDS_IN_RUN_IN = 6
_WORDS_IN_NUMBERED_HEADING = 20
_IDEOGRAPHS_A_WORD = 2
# A list item of fewer words, with no end mark, names a thing and states nothing.
_WORDS_IN_STATEMENT = 5


def judged(text: str, start: int, end: int, *, is_item: bool = False) -> Iterator[Block]:
    """Yield the block for a stretch that its format calls a paragraph or a list item.

    A list's marker is left out of it, and a run-in "Abstract." is a block of its own.
    """
    block = text[start:end]
    if block.startswith(_ABSTRACT_OPENINGS) and (label := re.match(_RUN_IN_ABSTRACT, block)):
        yield Block(start, start + len(label[0].rstrip(" \t\r\n.:—–")), HEADING)
        start, block = start + label.end(), block[label.end() :]
    kind = kind_of(block)
    if kind is PROSE:
        marker = None if block[0].isupper() else LIST_MARKER.match(block)
        if not is_item and (level := _numbered_heading_level(block)):
            yield Block(start, end, HEADING, level)
            return
        if marker:
            start, block = start + marker.end(), block[marker.end() :]
        if block[0].isdigit() and (number := _paragraph_number(block)):
            start, block, is_item = start + number.end(), block[number.end() :], True
        if not is_closed(block):
            kind = _kind_of_unclosed(block, is_item or marker is not None)
    yield Block(start, end, kind)


def is_run_in(bold: str, rest: str) -> bool:
    """Tell whether a paragraph's opening in bold is a heading, and not a sentence's subject."""
    word, *others = rest.split(None, 2)
    is_name = not word.istitle() or not others or not others[0][0].islower()
    opens_sentence = bold[-1] == "." or is_opening_word(word) or (" " in bold and not is_name)
    return (
        len(bold.split()) <= _WORDS_IN_RUN_IN
        and bold[-1] not in ":,"
        and word[0].isupper()
        and opens_sentence
        and kind_of(f"{bold} {rest}") is PROSE
    )


def _paragraph_number(block: str) -> re.Match[str] | None:
    """Tell the number in "2.1 The supplier pays" from that in "2.1 Million people voted"."""
    number = re.match(r"(\d{1,2}(?:\.\d{1,2})+\.?)\s+(?=(\w+))", block)
    if not number or not number[2].istitle():
        return None
    return number if number[1].count(".") > 1 or not re.match(_QUANTITY, number[2]) else None


def _numbered_heading_level(block: str) -> int:
    if len(block) > _LONGEST_HEADING or not (block[0].isdigit() or block[1:2] == "."):
        return 0
    depth = heading_depth(block)
    words = block.split()[1:]
    if not depth or words[0][0].islower() or block[-1] in ",;:":
        return 0
    if is_closed(block):
        is_title = depth > 1 and is_names([word for word in words if len(word) > 3])
        return depth if is_title else 0
    return (
        depth
        if len(words) <= (_WORDS_IN_NUMBERED_HEADING if depth > 1 else _WORDS_IN_HEADING)
        else 0
    )


def _kind_of_unclosed(block: str, is_item: bool) -> Kind:
    if len(block) > 4 * _LONGEST_HEADING:
        return PROSE
    words = [word for word in block.split() if (word[1:] or word.isalnum()) and "://" not in word]
    count = len(words) + count_ideographs(block) // _IDEOGRAPHS_A_WORD
    if is_item:
        has_figure = any(map(str.isdigit, block))
        is_statement = count + has_figure >= _WORDS_IN_STATEMENT and not is_names(words)
        return PROSE if is_statement else CELL
    if re.search(SENTENCE_END, block):
        return PROSE
    if count > _WORDS_IN_HEADING or len(block) > _LONGEST_HEADING:
        is_title = count == len(words) and block[-1] != ":" and is_names(words)
        return CELL if is_title else PROSE
    if block[-1] in ":：":
        return HEADING if count == 1 or heading_name(block) in NAMES else PROSE
    if block[-1] == ";" or is_left_hanging(block) or block[0].islower():
        return PROSE if count >= _WORDS_IN_STATEMENT else CELL
    return HEADING
