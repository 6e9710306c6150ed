"""From a layout to a document: its language and its sentences."""

from collections.abc import Sequence

from extrait.document import Block, Document, Kind, Span
from extrait.reading.layout import Layout
from extrait.reading.limits import check_characters
from extrait.reading.plain import read_plain
from extrait.text.language import detect_language, language_code
from extrait.text.sentences import sentence_spans


def from_text(text: str, language: str | None = None, source: str | None = None) -> Document:
    """Return the document for a string, whose offsets are those of the string as given."""
    check_characters(len(text), source)
    return assemble(read_plain(text), language, source)


def assemble(layout: Layout, language: str | None, source: str | None) -> Document:
    code = language_code(language) if language else detect_language(layout.text)
    spans = _quotable_sentences(layout.text, layout.blocks, code)
    return Document(
        layout.text, code, layout.blocks, spans, source, layout.pages, layout.times, layout.notes
    )


def _quotable_sentences(text: str, blocks: Sequence[Block], language: str) -> list[Span]:
    """Return the sentences of the prose or, where there is none, of the next best blocks."""
    for kinds in ((Kind.PROSE,), (Kind.CELL,), tuple(Kind)):
        chosen = [(block.start, block.end) for block in blocks if block.kind in kinds]
        if spans := sentence_spans(text, chosen, language):
            return spans
    return []
