"""PDF files. They hold only letters and where they stand, so paragraphs are worked out."""

import re
from dataclasses import replace
from itertools import pairwise

from extrait.document import CELL, HEADING, Block
from extrait.errors import InputError
from extrait.reading.formats.pdf.lines import Line
from extrait.reading.formats.pdf.pages import read_pages
from extrait.reading.formats.pdf.paragraphs import Body, paragraphs_of
from extrait.reading.formats.pdf.roles import passages_of
from extrait.reading.layout import Layout
from extrait.reading.pages import page_list
from extrait.reading.passages import lay_out
from extrait.reading.prose import headings
from extrait.reading.prose.furniture import running_lines

# Headers and footers take up to this many lines at each end of a page.
_MARGIN_LINES = 3
_LINE_NUMBER = re.compile(r"[0-9]{1,4}(?:\s+|$)")
_FEWEST_LINE_NUMBERS = 5
_NUMBERED_SHARE = 0.7
_SHORTEST_WORDED_LINE = 20


def read_layout(content: bytes, source: str) -> Layout:
    pages = read_pages(content, source)
    scans = [page.number for page in pages if page.is_scan]
    if not any(page.lines for page in pages if not page.is_scan) and scans:
        raise InputError(f"{source}: a scan, with no text to read. Run OCR on it first.")
    lines = _without_furniture([[] if page.is_scan else _unnumbered(page.lines) for page in pages])
    body = Body.of(lines)
    layout = lay_out(passages_of([p for page in lines for p in paragraphs_of(page, body)], body))
    return replace(
        layout,
        blocks=_without_false_headings(layout),
        notes=(_scan_note(scans, source),) if scans else (),
        page_count=len(pages),
    )


def _scan_note(scans: list[int], source: str) -> str:
    if len(scans) == 1:
        return f"{source}: page {scans[0]} is a scan or a picture, and was not read."
    return f"{source}: pages {page_list(scans)} are scans or pictures, and were not read."


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Remove the line numbers of a manuscript or a bill, whether or not they are drawn apart."""
    numbers = [_LINE_NUMBER.match(line.text) for line in lines]
    values = [int(number[0]) for number in numbers if number]
    counted = sum(after == before + 1 for before, after in pairwise(values))
    worded = [line.text for line in lines if len(line.text) > _SHORTEST_WORDED_LINE]
    is_table = 2 * sum(text.count("\t") > 1 for text in worded) >= len(worded)
    if counted < max(_FEWEST_LINE_NUMBERS, _NUMBERED_SHARE * len(worded)) or is_table:
        return lines
    margin = min(line.left for line, number in zip(lines, numbers, strict=True) if number)
    for line, number in zip(lines, numbers, strict=True):
        if number and line.left < margin + 1.5 * line.size:
            line.text, line.bold_opening = line.text[number.end() :], 0
    return [line for line in lines if line.text]


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    by_height = [sorted(lines, key=lambda line: line.bottom) for lines in pages]
    ends = [(lines[:_MARGIN_LINES], lines[: -_MARGIN_LINES - 1 : -1]) for lines in by_height]
    running = running_lines([[line.text for end in both for line in end] for both in ends])
    kept = []
    for lines, both, found in zip(pages, ends, running, strict=True):
        dropped = {id(line) for end in both for line in _outermost(end, found)}
        rest = [line for line in lines if id(line) not in dropped]
        # Pages that say the same thing are still the document.
        kept.append(rest or [line for line in lines if not line.text.isdigit()])
    return kept


def _outermost(end: list[Line], running: set[str]) -> list[Line]:
    """Return the running lines that have nothing else between them and the page's edge."""
    count = next((at for at, line in enumerate(end) if line.text not in running), len(end))
    beside = [line for line in end[count:] if abs(line.bottom - end[count].bottom) < line.size / 2]
    return end[:count] + (beside if any(line.text in running for line in beside) else [])


def _without_false_headings(layout: Layout) -> list[Block]:
    """Where type sets headings apart, a short line in the body's type is a label or a cell."""
    if sum(block.level > 0 for block in layout.blocks) < 3:
        return list(layout.blocks)

    def is_false(block: Block) -> bool:
        if block.kind is not HEADING or block.level:
            return False
        return headings.heading_name(layout.text[block.start : block.end]) not in headings.NAMES

    return [block._replace(kind=CELL) if is_false(block) else block for block in layout.blocks]
