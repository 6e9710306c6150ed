"""Sentences of the prose that cannot be quoted: cut by a table or a formula, or mostly notation."""

import re
from collections.abc import Sequence

from extrait.document import CELL, OTHER, PROSE, Block, Kind, Span
from extrait.reading.prose.marks import (
    is_closed,
    is_left_hanging,
    is_opening_word,
    opens_in_lower_case,
)

_NOTATION = r"\\[a-zA-Z]{2,}|[_^]\{|\w_\w\b|[\U0001d400-\U0001d7ff]+|· · ·|[∑∏∫⊂∈∀∂∇⊤⊺∥‖⟨\ufffc]"
_ITEM_END = re.compile(r"\s?;\s?(?:and|or|et|ou|und|oder)?$")
_STAND_IN = r"://\S+$|[a-zA-Z]{3}\)$"
_DISPLAYS = frozenset({CELL, OTHER})
_VARIABLE = r"(?<![-α-ω])[α-ω](?![-α-ωά-ώ]|\w{0,3} ?[=<] ?[-−.\d])|[+−×](?= ?[a-zα-ω])"
# Whatever those two patterns match holds one of these, which are ten times as quick to count.
_SIGN_OF_NOTATION = r"[\\_^·+×α-ω∂-⊺‖⟨\ufffc\U0001d400-\U0001d7ff]"
# A symbol or two leave a sentence readable.
_MOST_NOTATION = 2
_WORDS_A_SYMBOL = 12
# "Website: https://…" only points elsewhere.
_WORDS_AROUND_ADDRESS = 4
# Two halves of a sentence have at most this many blocks between them, such as a table's cells.
_LONGEST_INTERRUPTION = 300
_SHORTEST_HALF_BLOCK = 60
# What is this short, amid the pieces of a figure, is a label even with a full stop: "Adj. mean."
_LONGEST_LABEL = 20


def without_fragments(
    text: str, blocks: Sequence[Block], spans: list[Span], is_paged: bool
) -> list[Span]:
    """Return the sentences that are whole.

    Pages cut text in many ways, so there a missing end mark beside a display is proof enough.
    """
    if "\\" not in text and all(block.kind is PROSE for block in blocks):
        return _without_item_ends(text, blocks, spans)
    starts, ends = _cuts(text, blocks, is_paged)
    whole = [(start, end) for start, end in spans if start not in starts and end not in ends]
    if is_paged or "\\" in text or "=" in text or "://" in text:
        whole = [span for span in whole if not _is_notation(text[span[0] : span[1]])]
    # A text that loses half its sentences is not cut: that is how it is written.
    return _without_item_ends(text, blocks, whole if 2 * len(whole) >= len(spans) else spans)


def _without_item_ends(text: str, blocks: Sequence[Block], spans: list[Span]) -> list[Span]:
    """Trim the "; and" that ties a list's item to the next, which a summary may not hold."""
    ties = {
        end: tie.start()
        for start, end, _, _ in blocks
        if ";" in text[max(start, end - 8) : end]
        and (tie := _ITEM_END.search(text, max(start, end - 8), end))
    }
    if not ties:
        return spans
    return [(start, max(start + 1, ties.get(end, end))) for start, end in spans]


def _cuts(text: str, blocks: Sequence[Block], is_paged: bool) -> tuple[set[int], set[int]]:
    """Return the offsets at which blocks open, and those at which they stop, in mid-sentence."""
    starts: set[int] = set()
    ends: set[int] = set()
    kinds = [*(block.kind for block in blocks), PROSE]
    prose = [(at, text[b.start : b.end]) for at, b in enumerate(blocks) if b.kind is PROSE]
    has_capitals = 2 * sum(block[0].islower() for _, block in prose) <= len(prose)
    unclosed: int | None = None
    previous = -1
    for place, block in prose:
        start, end, _, _ = blocks[place]
        before, after = kinds[place - 1], kinds[place + 1]
        # A list's marker is in no block.
        is_item = place > 0 and bool(text[blocks[place - 1].end : start].strip())
        follows_cut = is_paged and before is OTHER and unclosed == previous
        previous = place
        goes_on = opens_in_lower_case(block) or (follows_cut and block[0].isdigit())
        if has_capitals and not is_item and goes_on:
            is_cut = is_paged and (unclosed is not None or before is not PROSE)
            if is_paged and unclosed == place - 1:
                ends.add(blocks[place - 1].end)
            if is_cut or ((is_paged or before is OTHER) and _needs_display(block)):
                starts.add(start)
            if unclosed is not None and _is_interruption(kinds, unclosed, place):
                starts.add(start)
                ends.add(blocks[unclosed].end)
            unclosed = None
        if is_paged and len(block) < _LONGEST_LABEL and {before, after} <= _DISPLAYS:
            starts.add(start)
        if not is_closed(block):
            is_amid_prose = place > 0 and before is PROSE and after not in _DISPLAYS
            if _stops_short(block, after, is_paged and not is_item and not is_amid_prose):
                ends.add(end)
            if block[-1] not in ":;" and len(block) > _SHORTEST_HALF_BLOCK:
                unclosed = place
    return starts, ends


def _needs_display(block: str) -> bool:
    """Tell "where x is the rate" from a sentence that opens with the name of a command."""
    return block[0] in ",;)" or is_opening_word(block[:20].split()[0].title())


def _stops_short(block: str, following: Kind, needs_mark: bool) -> bool:
    """Tell whether a block with no end mark lacks the end of its sentence."""
    if block[-1] in ":：":
        return following is not PROSE
    if following is not PROSE and is_left_hanging(block):
        return True
    # An address or a bracket often stands in for the full stop.
    has_stand_in = following is not OTHER and re.search(_STAND_IN, block[-200:]) is not None
    return needs_mark and not has_stand_in


def _is_interruption(kinds: Sequence[Kind], before: int, after: int) -> bool:
    return after - before < _LONGEST_INTERRUPTION and not _DISPLAYS.isdisjoint(kinds[before:after])


def _is_notation(sentence: str) -> bool:
    if len(sentence) < _LONGEST_LABEL and not any(map(str.isalpha, sentence)):
        return True
    if "://" in sentence and len(sentence.split()) <= _WORDS_AROUND_ADDRESS:
        return True
    if sentence.isascii() and "\\" not in sentence and "_" not in sentence:
        return False
    if sentence[0] in "$\\" and re.match(r"\$[^\d\s]|\\[a-z]", sentence):
        return True
    if len(re.findall(_SIGN_OF_NOTATION, sentence)) <= _MOST_NOTATION:
        return False
    # Without an equals sign, a Greek letter is more likely a protein's, or Greek. Statistics
    # such as "χ2 = 4.1" are not counted either: they are in the sentences that give results.
    pattern = f"{_NOTATION}|{_VARIABLE}" if "=" in sentence else _NOTATION
    allowed = max(_MOST_NOTATION, len(sentence.split()) // _WORDS_A_SYMBOL)
    return len(re.findall(pattern, sentence)) > allowed
