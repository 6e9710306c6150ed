"""From a layout to a document: its language and its sentences."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from extrait.document import CELL, OTHER, PROSE, Block, Document, Span
from extrait.reading.layout import Layout
from extrait.reading.limits import check_characters
from extrait.reading.plain import read_plain
from extrait.reading.prose.apparatus import without_apparatus
from extrait.reading.prose.fragments import without_fragments
from extrait.reading.prose.kinds import word_share
from extrait.reading.prose.lists import with_lists_found
from extrait.text.language import detect_language, language_code
from extrait.text.sentences import sentence_spans

# Where lists and tables say this many times more than the prose, they are the document.
_CELLS_OVER_PROSE = 2
_WORDS_IN_WORDY_CELL = 0.5


def from_text(text: str, language: str | None = None, source: str | None = None) -> Document:
    """Return the document for a string, whose offsets are those of the string as given."""
    check_characters(len(text), source)
    return assemble(read_plain(text), language, source)


def assemble(layout: Layout, language: str | None, source: str | None) -> Document:
    text = layout.text
    blocks = with_lists_found(text, without_apparatus(text, layout.blocks))
    code = language_code(language) if language else detect_language(_prose(text, blocks))
    spans = _quotable_sentences(text, blocks, code, is_paged=bool(layout.pages))
    return Document(text, code, blocks, spans, source, layout.pages, layout.times, layout.notes)


def without_stretches(document: Document, stretches: Iterable[Span]) -> Document:
    """Return the document without the sentences that start in any of these stretches."""
    starts = [start for start, _ in document.spans]
    left_out = {
        place
        for start, end in stretches
        for place in range(bisect_left(starts, start), bisect_left(starts, end))
    }
    kept = [span for place, span in enumerate(document.spans) if place not in left_out]
    return replace(document, spans=kept)


def _quotable_sentences(
    text: str, blocks: Sequence[Block], language: str, is_paged: bool
) -> list[Span]:
    """Return the sentences of the prose or, where it is lacking, of the next best blocks."""
    prose = [block for block in blocks if block.kind is PROSE]
    if len(prose) < len(blocks) and (cells := _cells_that_outweigh(text, blocks, prose)):
        return _sentences(text, sorted(prose + cells), language)
    if spans := _sentences(text, prose, language):
        return without_fragments(text, blocks, spans, is_paged)
    rest = [block for block in blocks if block.kind is not OTHER]
    choices = (rest, blocks, [Block(0, len(text))])
    return next(filter(None, (_sentences(text, choice, language) for choice in choices)), [])


def _prose(text: str, blocks: Sequence[Block]) -> str:
    """Return the text without what may be in another language, such as code and references."""
    kept = [block for block in blocks if block.kind is not OTHER]
    if len(kept) in (0, len(blocks)):
        return text
    return "\n".join(text[block.start : block.end] for block in kept)


def _cells_that_outweigh(text: str, blocks: Sequence[Block], prose: list[Block]) -> list[Block]:
    least = _CELLS_OVER_PROSE * _length(prose)
    cells = [block for block in blocks if block.kind is CELL]
    if _length(cells) <= least:
        return []
    wordy = [
        cell for cell in cells if word_share(text[cell.start : cell.end]) > _WORDS_IN_WORDY_CELL
    ]
    return wordy if _length(wordy) > least else []


def _length(blocks: Sequence[Block]) -> int:
    return sum(block.end - block.start for block in blocks)


def _sentences(text: str, blocks: Sequence[Block], language: str) -> list[Span]:
    return sentence_spans(text, [block[:2] for block in blocks], language)
