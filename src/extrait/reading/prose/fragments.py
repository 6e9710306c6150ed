"""Sentences of the prose that cannot be quoted: cut by a table or a formula, or mostly notation."""

import re
from collections.abc import Sequence

from extrait.document import Block, Kind, Span
from extrait.reading.prose.marks import (
    is_closed,
    is_left_hanging,
    is_opening_word,
    opens_in_lower_case,
)

_NOTATION = r"\\[a-zA-Z]{2,}|[_^]\{|\w_\w\b|[\U0001d400-\U0001d7ff]+|· · ·|[∑∏∫⊂∈∀∂∇⊤⊺∥‖⟨\ufffc]"
_BARE_TEX = r" \\[a-zA-Z]{3,}[ {_^]"
_VARIABLE = r"(?<![-α-ω])[α-ω](?![-α-ωά-ώ])|[+−×](?= ?[a-zα-ω])"
# A symbol or two leave a sentence readable.
_MOST_NOTATION = 2
# Two halves of a sentence have at most this many blocks between them, such as a table's cells.
_LONGEST_INTERRUPTION = 300
_SHORTEST_HALF_BLOCK = 60
# What is this short, amid the pieces of a figure, is a label even with a full stop: "Adj. mean."
_LONGEST_LABEL = 20


def without_fragments(
    text: str, blocks: Sequence[Block], spans: list[Span], is_paged: bool
) -> list[Span]:
    """Return the sentences that are whole.

    Text that was set in pages is cut in many ways, so there a missing end mark is proof enough.
    """
    if "\\" not in text and all(block.kind is Kind.PROSE for block in blocks):
        return spans
    starts, ends = _cuts(text, blocks, is_paged)
    whole = [(start, end) for start, end in spans if start not in starts and end not in ends]
    if is_paged or "\\" in text or "=" in text:
        whole = [span for span in whole if not _is_notation(text[span[0] : span[1]])]
    # A text that loses half its sentences is not cut: that is how it is written.
    return whole if 2 * len(whole) >= len(spans) else spans


def _cuts(text: str, blocks: Sequence[Block], is_paged: bool) -> tuple[set[int], set[int]]:
    """Return the offsets at which blocks open, and those at which they stop, in mid-sentence."""
    starts: set[int] = set()
    ends: set[int] = set()
    prose = [place for place, block in enumerate(blocks) if block.kind is Kind.PROSE]
    lower = {place for place in prose if opens_in_lower_case(_opening(text, blocks[place]))}
    has_capitals = 2 * len(lower) < len(prose)
    unclosed: int | None = None
    for place in prose:
        start, end, _, _ = blocks[place]
        if has_capitals and place in lower and not _is_list_item(text, blocks, place):
            follows_display = place > 0 and blocks[place - 1].kind is Kind.OTHER
            word = _opening(text, blocks[place]).split()[0]
            if is_paged or (
                follows_display and (word[0] in ",;)" or is_opening_word(word.title()))
            ):
                starts.add(start)
            if unclosed is not None and _is_interruption(blocks, unclosed, place):
                starts.add(start)
                ends.add(blocks[unclosed].end)
            unclosed = None
        block = text[start:end]
        following = blocks[place + 1].kind if place + 1 < len(blocks) else Kind.PROSE
        if is_paged and len(block) < _LONGEST_LABEL and following is not Kind.PROSE:
            if place > 0 and blocks[place - 1].kind in (Kind.CELL, Kind.OTHER):
                starts.add(start)
        if is_closed(block):
            continue
        if following is not Kind.PROSE and (block[-1] in ":：" or is_left_hanging(block)):
            ends.add(end)
        elif is_paged and block[-1] != ":" and not _is_list_item(text, blocks, place):
            # An address or a bracket often stands in for the full stop.
            if following is Kind.OTHER or not re.search(r"://\S+$|[a-zA-Z]{3}\)$", block[-200:]):
                ends.add(end)
        if block[-1] not in ":;" and len(block) > _SHORTEST_HALF_BLOCK:
            unclosed = place
    return starts, ends


def _is_interruption(blocks: Sequence[Block], before: int, after: int) -> bool:
    return after - before < _LONGEST_INTERRUPTION and any(
        block.kind in (Kind.OTHER, Kind.CELL) for block in blocks[before:after]
    )


def _opening(text: str, block: Block) -> str:
    return text[block.start : min(block.end, block.start + 12)]


def _is_list_item(text: str, blocks: Sequence[Block], place: int) -> bool:
    """Tell whether a list's marker, which is in no block, comes before this one."""
    return place > 0 and bool(text[blocks[place - 1].end : blocks[place].start].strip())


def _is_notation(sentence: str) -> bool:
    if len(sentence) < _LONGEST_LABEL and not any(map(str.isalpha, sentence)):
        return True
    if sentence.isascii() and "\\" not in sentence and "_" not in sentence:
        return False
    if re.match(r"\$[^\d\s]|\\[a-z]", sentence) or (
        "$" not in sentence and re.search(_BARE_TEX, sentence)
    ):
        return True
    # Without an equals sign, a Greek letter is more likely a protein's, or Greek.
    pattern = f"{_NOTATION}|{_VARIABLE}" if "=" in sentence else _NOTATION
    return len(re.findall(pattern, sentence)) > _MOST_NOTATION
