"""Plain text, whose blocks are found without changing a character of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter

from extrait.document import HEADING, OTHER, PROSE, Block
from extrait.reading.layout import Layout
from extrait.reading.prose.furniture import running_lines
from extrait.reading.prose.kinds import kind_of
from extrait.reading.prose.labels import judged
from extrait.reading.prose.marks import BULLETS, is_closed
from extrait.reading.wrapping import Habits, Line, block_spans, split_lines

_MARKDOWN_HEADING = r"(#{1,6}) +(?=\S)"
_FENCED = r"(?m)^(```|~~~).*+\n(?:(?!\1).*+\n)*+\1"
_NOTE_NUMBER = r"\d{1,2}|[*∗†‡]"
# Headers and footers take up to this many lines at each end of a page.
_MARGIN_LINES = 2
_LONGEST_NOTE = 400


def read_plain(text: str) -> Layout:
    """Return a text's layout. Form feeds, which `pdftotext` writes, part it into pages."""
    lines = split_lines(text)
    if len(lines) == 1 and text[lines[0].start].isalnum() and is_closed(lines[0].text):
        # Most corpora hold a document on one line, which leaves nothing to work out.
        start = lines[0].start
        return Layout(text, list(judged(text, start, start + len(lines[0].text))))
    pages = _pages(text)
    set_aside = _fenced_code(text, lines) | _furniture(text, lines, pages)
    habits = Habits.of(text, lines)
    blocks: list[Block] = []
    first = 0
    for place in [*sorted(set_aside), len(lines)]:
        if first < place:
            blocks += _blocks(text, lines[first:place], habits)
        if place < len(lines):
            line = lines[place]
            blocks.append(Block(line.start, line.start + len(line.text), OTHER))
        first = place + 1
    if pages:
        blocks = _with_footnotes_found(text, blocks)
    return Layout(text, blocks, pages, page_count=len(pages))


def _blocks(text: str, lines: Sequence[Line], habits: Habits) -> Iterator[Block]:
    after_bullet = False
    for start, end in block_spans(lines, habits):
        # Text taken from a PDF often has each bullet on a line of its own.
        is_item, after_bullet = after_bullet, end - start == 1 and text[start] in BULLETS
        if after_bullet:
            continue
        if text[start] == "#" and (marks := re.match(_MARKDOWN_HEADING, text[start:end])):
            yield Block(start + marks.end(), end, HEADING, len(marks[1]))
        elif text[start] == "*" and kind_of(text[start:end].strip("* ") or "*") is OTHER:
            yield Block(start, end, OTHER)
        elif habits.is_punctuated and not habits.is_dialogue:
            yield from judged(text, start, end, is_item=is_item)
        else:
            # In speech, or with no end marks anywhere, the lack of one makes no heading.
            for block in judged(text, start, end, is_item=True):
                yield block if block.kind is OTHER else Block(block.start, block.end)


def _pages(text: str) -> list[tuple[int, int]]:
    if "\f" not in text:
        return []
    lengths = [len(page) + 1 for page in text.rstrip().split("\f")]
    return [(start, number) for number, start in enumerate(accumulate([0, *lengths[:-1]]), 1)]


def _places(lines: Sequence[Line], start: int, end: int) -> range:
    """Return the places of the lines that open between two offsets."""
    first, last = (bisect_left(lines, at, key=attrgetter("start")) for at in (start, end))
    return range(first, last)


def _fenced_code(text: str, lines: Sequence[Line]) -> set[int]:
    if "`" not in text and "~" not in text:
        return set()
    return {place for code in re.finditer(_FENCED, text) for place in _places(lines, *code.span())}


def _furniture(text: str, lines: Sequence[Line], pages: Sequence[tuple[int, int]]) -> set[int]:
    if len(pages) < 2:
        return set()
    starts = [start for start, _ in pages]
    on_page = [_places(lines, *span) for span in pairwise([*starts, len(text)])]
    margins = [{*places[:_MARGIN_LINES], *places[-_MARGIN_LINES:]} for places in on_page]
    running = running_lines([[lines[place].text for place in margin] for margin in margins])
    return {
        place
        for margin, found in zip(margins, running, strict=True)
        for place in margin
        if lines[place].text in found
    }


def _with_footnotes_found(text: str, blocks: list[Block]) -> list[Block]:
    """Mark the short blocks that follow a lone number or sign on the same page."""
    for place in range(1, len(blocks)):
        before, (start, end, kind, _) = blocks[place - 1], blocks[place]
        if kind is PROSE and end - start < _LONGEST_NOTE and not text[start].islower():
            is_called = re.fullmatch(_NOTE_NUMBER, text[before.start : before.end])
            if is_called and "\f" not in text[before.end : start]:
                blocks[place] = Block(start, end, OTHER)
    return blocks
