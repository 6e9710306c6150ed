"""A document's sections: skipping some, and setting its own abstract apart."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from extrait.document import HEADING, Block, Document, Span
from extrait.reading.assembly import without_stretches
from extrait.reading.passages import RUN_IN
from extrait.reading.prose.headings import ABSTRACT, folded, heading_name, heading_number
from extrait.text.hyphens import HyphenRejoiner

# A "Summary" further in than this share of the text sums up a chapter, or is the conclusion.
_ABSTRACT_WITHIN = 0.5
# With no heading this many characters on, "Abstract. We…" lasts for one paragraph.
_LONGEST_RUN_IN = 2500


def without_sections(document: Document, headings: Iterable[str]) -> Document:
    """Return the document without the sentences under these headings, subsections included."""
    titles = _titles(document)
    skipped: list[Span] = []
    notes = []
    for wanted in headings:
        places = [place for place, title in enumerate(titles) if _matches(wanted, title)]
        skipped += [_section(document, titles, place) for place in places]
        if not places:
            where = f"{document.source}: " if document.source else ""
            notes.append(f'{where}no section is headed "{wanted}", so none was skipped.')
    return replace(without_stretches(document, skipped), notes=(*document.notes, *notes))


def split_abstract(document: Document) -> tuple[Document, str] | None:
    """Return the document without its own abstract, and that abstract, a sentence a line.

    Return None if it has none, or nothing else.
    """
    text, titles = document.text, _titles(document)
    for place, title in enumerate(titles):
        if document.headings[place].start > _ABSTRACT_WITHIN * len(text):
            break
        if heading_name(title) not in ABSTRACT:
            continue
        start, end = _section(document, titles, place)
        end = _end_of_abstract(document, document.headings[place], end)
        inside = [span for span in document.spans if start <= span[0] < end]
        if 0 < len(inside) < len(document.spans):
            tidy = HyphenRejoiner(text).tidy
            lines = (tidy(text[first:last]) for first, last in inside)
            return without_stretches(document, [(start, end)]), "\n".join(lines)
    return None


def _titles(document: Document) -> list[str]:
    return [" ".join(document.text[h.start : h.end].split()) for h in document.headings]


def _matches(wanted: str, title: str) -> bool:
    """Match by name, or by how the heading is numbered: "2.1", "Appendix B"."""
    name, words = heading_name(wanted), folded(wanted)
    if wanted.strip(" .") == heading_number(title) != "":
        return True
    is_division = not heading_name(f"{wanted} x").removesuffix("x")
    return bool(words) and (
        name == heading_name(title) or (is_division and f"{folded(title)} ".startswith(f"{words} "))
    )


def _section(document: Document, titles: Sequence[str], place: int) -> Span:
    """Return the stretch from a heading to the next one that is not beneath it."""
    headings = document.headings
    level, number = headings[place].level, heading_number(titles[place])
    end = len(document.text)
    unranked: int | None = None
    for later in range(place + 1, len(headings)):
        start, _, _, other_level = headings[later]
        other_number = heading_number(titles[later])
        if number and other_number:
            is_beneath = other_number.startswith(f"{number}.")
        elif level and other_level:
            is_beneath = other_level > level
        elif level or (titles[place].isupper() and not titles[later].isupper() and not other_level):
            # Of unknown rank: beneath this one if a peer follows, else the start of back matter.
            unranked = start if unranked is None else unranked
            continue
        else:
            is_beneath = other_level > 1
        if not is_beneath:
            return headings[place].start, start
        unranked = None
    return headings[place].start, end if unranked is None or not number else unranked


def _end_of_abstract(document: Document, heading: Block, end: int) -> int:
    """Return where an abstract stops, when no heading of its own rank follows it closely."""
    following = [block for block in document.blocks if heading.end <= block.start < end]
    if not following:
        return end
    is_run_in = (
        heading.level == RUN_IN or "\n" not in document.text[heading.end : following[0].start]
    )
    if is_run_in and (end == len(document.text) or end - heading.start > _LONGEST_RUN_IN):
        return following[0].end
    if end - heading.start > _ABSTRACT_WITHIN * len(document.text):
        return next((block.start for block in following if block.kind is HEADING), end)
    return end
