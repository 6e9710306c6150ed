"""What every format's reader gives: a text, and the blocks that it is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from extrait.document import Block


@dataclass(frozen=True)
class Layout:
    """A document before its sentences are found. The fields are those of `Document`."""

    text: str
    blocks: Sequence[Block]
    pages: Sequence[tuple[int, int]] = ()
    times: Sequence[tuple[int, float]] = ()
    notes: tuple[str, ...] = ()
    page_count: int = 0
    """With the pages that hold no text; 0 where the format has no pages."""
