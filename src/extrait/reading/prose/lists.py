"""Lists: entries that looked like headings, and items that finish the sentence before them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from extrait.document import CELL, HEADING, PROSE, Block
from extrait.reading.prose.labels import judged
from extrait.reading.prose.marks import LIST_MARKER, is_closed, opens_in_lower_case

# A chapter, a section and a subsection may open at once; more in a row are a list.
_HEADINGS_IN_A_ROW = 3
# Past this many characters, a list is too long to quote whole, and its items stand alone.
_LONGEST_QUOTED_LIST = 450


def with_lists_found(text: str, blocks: Sequence[Block]) -> Sequence[Block]:
    if sum(block.kind is HEADING for block in blocks) > 1:
        blocks = list(_with_entries(text, blocks))
    if any(text[block.end - 1] == ":" for block in blocks):
        blocks = list(_with_items_joined(text, blocks))
    return blocks


def _with_entries(text: str, blocks: Sequence[Block]) -> Iterator[Block]:
    is_announced = False
    for is_label, group in groupby(blocks, lambda block: _is_label(text, block)):
        run = list(group)
        if is_label and len(run) > 1 and _is_list(run, is_announced):
            entries = [_as_entry(text, block) for block in run]
            # What stands apart before the next paragraph may well be its heading.
            is_apart = _gap(text, run[-2], run[-1]) > _gap(text, run[0], run[1])
            is_heading = is_apart or (run[-1].level > 0 and run[-1].level != run[-2].level)
            run = entries[:-1] + run[-1:] if is_heading else entries
        is_announced = text[run[-1].end - 1] == ":"
        yield from run


def _is_label(text: str, block: Block) -> bool:
    if block.kind is PROSE:
        return text[block.end - 1].isalnum() and not is_closed(text[block.start : block.end])
    # A level that no number gave comes from the format, which knows its headings.
    return block.kind is HEADING and (not block.level or text[block.start].isdigit())


def _is_list(run: list[Block], is_announced: bool) -> bool:
    levels = [block.level for block in run if block.level]
    if len(levels) > 1 and len(set(levels)) == 1:
        return True
    return (is_announced and not levels) or len(run) - len(levels) > _HEADINGS_IN_A_ROW


def _as_entry(text: str, block: Block) -> Block:
    if block.kind is HEADING and LIST_MARKER.match(text, block.start, block.end):
        return next(judged(text, block.start, block.end, is_item=True))
    return Block(block.start, block.end, CELL) if block.kind is HEADING else block


def _gap(text: str, first: Block, second: Block) -> int:
    return text.count("\n", first.end, second.start)


def _with_items_joined(text: str, blocks: Sequence[Block]) -> Iterator[Block]:
    """Make one block of "The aim is to:" and the lower-case items that complete it."""
    place = 0
    while place < len(blocks):
        block = blocks[place]
        last = place
        if block.kind is PROSE and text[block.end - 1] == ":":
            last = _last_item(text, blocks, place)
        yield block if last == place else Block(block.start, blocks[last].end)
        place = last + 1


def _last_item(text: str, blocks: Sequence[Block], opening: int) -> int:
    for place in range(opening + 1, len(blocks)):
        start, end, kind, _ = blocks[place]
        if kind not in (PROSE, CELL) or not opens_in_lower_case(text[start:end]):
            return place - 1
        if end - blocks[opening].end > _LONGEST_QUOTED_LIST or text[end - 1] == ":":
            return opening
        if is_closed(text[start:end]):
            return place
    return len(blocks) - 1
