"""Plain text: which line ends close a block, and which blocks are headings."""

import re
from collections.abc import Iterator
from itertools import pairwise

from extrait.document import Block, Kind, Span
from extrait.reading.layout import Layout
from extrait.text.sentences import CLOSERS, END_MARKS

_LINE = re.compile(r"\S[^\n\r\f\v\x85\u2028\u2029]*")
_LINE_END = re.compile(r"\r\n|[\n\r\f\v\x85\u2028]")
_BULLET = re.compile(r"(?:[-*+•‣◦▪●■–·]|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.)[ \t]+(?=\S)")
_WIDEST_WRAP = 135
# A wrapped line reaches at least this share of the width once the next word is added to it.
_FULL = 0.8
_LONGEST_HEADING = 12


def read_plain(text: str) -> Layout:
    return Layout(text, [_classify(text, start, end) for start, end in _block_spans(text)])


def _block_spans(text: str) -> Iterator[Span]:
    lines = [(line.start(), line[0].rstrip()) for line in _LINE.finditer(text)]
    if not lines:
        return
    joinable = [
        len(_LINE_END.findall(text, start + len(line), following)) == 1
        for (start, line), (following, _) in pairwise(lines)
    ]
    neighbours = [
        (line, following)
        for ((_, line), (_, following)), adjacent in zip(pairwise(lines), joinable, strict=True)
        if adjacent
    ]
    width = _wrap_width(neighbours)
    punctuated = sum(map(text.count, ".?!。।")) * 4 >= len(lines)
    first = lines[0][0]
    for ((start, line), (next_start, following)), adjacent in zip(
        pairwise(lines), joinable, strict=True
    ):
        in_list = adjacent and _BULLET.match(text, first) is not None
        if not (adjacent and _runs_on(line, following, width, punctuated, in_list)):
            yield first, start + len(line)
            first = next_start
    yield first, lines[-1][0] + len(lines[-1][1])


def _is_closed(line: str) -> bool:
    return line.rstrip(CLOSERS + " \u00a0\u202f")[-1:] in END_MARKS


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(None, 1)[0][:20]) >= _FULL * width


def _wrap_width(neighbours: list[tuple[str, str]]) -> int | None:
    """Return the width at which the text is hard-wrapped, if it is."""
    open_lines = [(line, following) for line, following in neighbours if not _is_closed(line)]
    cut = [(line, following) for line, following in open_lines if not _opens(following)]
    if not cut or len(cut) < 0.25 * len(neighbours):
        return None
    lengths = sorted(len(line) for line, _ in cut)
    width = lengths[len(lengths) * 4 // 5]
    full = sum(_is_full(line, following, width) for line, following in cut)
    return width if width <= _WIDEST_WRAP and full >= 0.7 * len(cut) else None


def _opens(line: str) -> bool:
    return (line[0].isupper() and not line.isupper()) or _BULLET.match(line) is not None


def _runs_on(line: str, following: str, width: int | None, punctuated: bool, in_list: bool) -> bool:
    """Tell whether a line end lies within a block."""
    full = width is not None and _is_full(line, following, width)
    if _BULLET.match(following):
        return full and not in_list and line[-1].isalnum()
    if full:
        return True
    if _is_closed(line):
        # What may be an abbreviation is left for the sentence rules to judge.
        return line[-1] == "." and len(line.rsplit(None, 1)[-1]) <= 5
    return line[-1] in ",-" or (punctuated and following[0].islower())


def _classify(text: str, start: int, end: int) -> Block:
    block = text[start:end]
    if (
        len(block) < 120
        and not _is_closed(block)
        and block[-1] not in ",;:"
        and len(block.split()) <= _LONGEST_HEADING
        and (not _BULLET.match(block) or block[0].isdigit())
    ):
        return Block(start, end, Kind.HEADING)
    bullet = _BULLET.match(block)
    return Block(start + bullet.end() if bullet else start, end)
