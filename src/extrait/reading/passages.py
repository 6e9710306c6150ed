"""From the paragraphs, headings and cells that a format gives, to one text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from extrait.document import CELL, PROSE, Block, Kind
from extrait.reading.layout import Layout
from extrait.reading.prose.kinds import is_caption
from extrait.reading.prose.labels import judged
from extrait.reading.prose.marks import LIST_MARKER, is_cut_address, is_cut_between
from extrait.text.hyphens import HyphenRejoiner

RUN_IN = 9
"""The level of a heading in bold that opens its paragraph: below all the others."""
_BULLET = "• "
_WITHIN_IDEOGRAPHS = "\n(?<=[\u3000-\u9fff\uff00-\uffef]\n)(?=[\u3000-\u9fff\uff00-\uffef])"


@dataclass
class Passage:
    """A block, before it has a place in the text."""

    text: str
    kind: Kind = PROSE
    """PROSE is only a presumption: the passage's words then decide."""
    level: int = 0
    is_item: bool = False
    """Whether it is in a list. It gets a bullet if `text` has no marker."""
    is_code: bool = False
    """Whether its line ends are to be kept."""
    floats: bool = False
    """Whether it was set wherever there was room, even in mid-sentence, as a footnote is."""
    continues: bool = False
    """Whether the page's layout shows that it goes on with the paragraph before it."""
    pages: list[tuple[int, int]] = field(default_factory=list)
    """The offset in `text` at which each of its pages starts, with its number."""


def lay_out(passages: Iterable[Passage]) -> Layout:
    """Return the passages as one text, in which nothing comes between a sentence's halves."""
    pieces: list[str] = []
    blocks: list[Block] = []
    pages: list[tuple[int, int]] = []
    offset = 0
    for passage in _rejoined([passage for passage in passages if passage.text]):
        marker = _BULLET if passage.is_item and not LIST_MARKER.match(passage.text) else ""
        offset += len(marker)
        blocks += [
            Block(offset + start, offset + end, kind, level)
            for start, end, kind, level in _blocks(passage)
        ]
        for start, number in passage.pages:
            if not pages or pages[-1][1] != number:
                pages.append((offset + start, number))
        pieces.append(marker + passage.text)
        offset += len(passage.text) + 2
    return Layout("\n\n".join(pieces), blocks, pages)


def _blocks(passage: Passage) -> Iterable[Block]:
    if passage.kind is PROSE:
        return judged(passage.text, 0, len(passage.text), is_item=passage.is_item)
    return [Block(0, len(passage.text), passage.kind, passage.level)]


def _rejoined(passages: list[Passage]) -> Iterator[Passage]:
    """Join the parts of each paragraph, and put what floated between them after it."""
    rejoin = HyphenRejoiner("\n\n".join(passage.text for passage in passages))
    parts: list[Passage] = []
    floated: list[Passage] = []
    for passage in passages:
        if parts and _floats(passage):
            floated.append(passage)
        elif parts and _goes_on(parts[-1], passage):
            parts.append(passage)
        else:
            yield from (_joined(run, rejoin) for run in (parts, *([f] for f in floated)) if run)
            parts, floated = [passage], []
    yield from (_joined(run, rejoin) for run in (parts, *([f] for f in floated)) if run)


def _floats(passage: Passage) -> bool:
    is_table = passage.kind is CELL and not passage.is_item
    return passage.floats or is_table or (not passage.continues and is_caption(passage.text))


def _goes_on(before: Passage, after: Passage) -> bool:
    if not (before.kind is after.kind is PROSE) or after.is_item or _floats(before):
        return False
    if after.continues:
        return True
    return not LIST_MARKER.match(after.text) and is_cut_between(before.text, after.text)


def _joined(parts: list[Passage], rejoin: Callable[[str], str]) -> Passage:
    """Return one passage. In prose, a line end becomes a space, or nothing within a word."""
    first = parts[0]
    if len(parts) == 1 and ("\n" not in first.text or first.is_code):
        return first
    raw = "\n".join(part.text for part in parts)
    pages, offset = list(first.pages), 0
    for before, part in pairwise(parts):
        # A word cut between two parts is counted with the second.
        offset += len(_unwrapped(before.text, rejoin))
        offset += -1 if before.text[-1] in "-\u00ad" else 1
        pages += [(offset + start, number) for start, number in part.pages]
    return replace(first, text=_unwrapped(raw, rejoin), pages=pages)


def _unwrapped(text: str, rejoin: Callable[[str], str]) -> str:
    if "http" in text or "www." in text:
        lines = text.split("\n")
        ends = ["" if a and b and is_cut_address(a, b) else "\n" for a, b in pairwise(lines)]
        text = "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))
    text = rejoin(text)
    return (text if text.isascii() else re.sub(_WITHIN_IDEOGRAPHS, "", text)).replace("\n", " ")
