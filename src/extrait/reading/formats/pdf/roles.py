"""What each paragraph of a PDF is, by its type and its place on the page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from extrait.document import CELL, HEADING, OTHER, PROSE, Kind
from extrait.reading.formats.pdf.paragraphs import Body, Paragraph, has_columns, is_same_size
from extrait.reading.passages import RUN_IN, Passage
from extrait.reading.prose.headings import heading_depth
from extrait.reading.prose.kinds import is_caption, is_contents_entry, kind_of, word_share
from extrait.reading.prose.labels import is_run_in
from extrait.reading.prose.marks import (
    BULLETS,
    LIST_MARKER,
    is_closed,
    is_left_hanging,
    is_opening_word,
)

_NOTE_MARK = re.compile(r"\d{1,3}\.?\s?[^\d\s.]|[*∗†‡§]")
_FIGURE_NOTE = re.compile(r"(?:Notes?|Note de lecture|Anmerkung(?:en)?) ?[:.]")
_MATH = re.compile(r"[=<>≤≥≈∈∑∏∫×−+|\U0001d400-\U0001d7ff]")
_ABBREVIATIONS = (" al.", "e.g.", "i.e.", "cf.", " p.", " M.", "Mr.", "Dr.", "Fig.")
_LONGEST_HEADING = 200
_SHORTEST_HEADING = 3
_WORDS_IN_FORMULA = 0.5
_LONGEST_FORMULA = 300
# Narrower than this share of the body, lines that wrap are in a table's cell or in a figure.
_CELL_WIDTH = 0.35
_WIDEST_CELL = 0.85
# In ems: the rows of a table are closer than a table is to the text around it.
_ROW_GAP = 2.1
# Small print that takes more of its page than this is the page's text, not its notes.
_NOTES_SHARE = 0.5
# A paragraph that is cut goes on within this many pages, past whole pages of figures.
_FLOAT_PAGES = 3
# In lines: a display this close under a paragraph is part of its sentence.
_DISPLAY_GAP = 3


def passages_of(paragraphs: Sequence[Paragraph], body: Body) -> Iterator[Passage]:
    passages = [_passage(paragraph, body) for paragraph in paragraphs]
    pairs = list(zip(paragraphs, passages, strict=True))
    for _, page in groupby(pairs, lambda pair: pair[0].lines[0].page):
        on_page = list(page)
        _mark_small_print(on_page, body)
        _mark_notes(on_page)
    _mark_cells(pairs, body)
    _rank_headings(pairs)
    for place in range(len(pairs)):
        _mark_continuation(pairs, place, body)
    for paragraph, passage in pairs:
        yield from _with_run_in(paragraph, passage)


def _passage(paragraph: Paragraph, body: Body) -> Passage:
    kind = _kind(paragraph, body)
    text = paragraph.text if kind is CELL else paragraph.text.replace("\t", " ")
    return Passage(text, kind, is_code=paragraph.is_code, pages=[(0, paragraph.lines[0].page)])


def _kind(paragraph: Paragraph, body: Body) -> Kind:
    text, lines = paragraph.text, paragraph.lines
    if paragraph.is_code or is_caption(text) or is_contents_entry(text):
        return OTHER
    if len(text) < _LONGEST_FORMULA and _MATH.search(text) and word_share(text) < _WORDS_IN_FORMULA:
        is_indented = paragraph.width < 0.9 * body.width or not text[0].isupper()
        if not is_closed(text) or (is_indented and not is_opening_word(text.split(None, 1)[0])):
            return OTHER
    if all(map(has_columns, lines)):
        return CELL
    if _is_heading(paragraph, body):
        return HEADING
    is_narrow = len(lines) > 1 and paragraph.width < _CELL_WIDTH * body.width
    return CELL if is_narrow and len(text) < _LONGEST_HEADING else PROSE


def _is_heading(paragraph: Paragraph, body: Body) -> bool:
    text, line = paragraph.text, paragraph.lines[0]
    is_larger = line.size > body.size and not is_same_size(line.size, body.size)
    is_bold = all(line.is_bold for line in paragraph.lines) and line.size > 0.8 * body.size
    return (
        (is_larger or is_bold)
        and len(text) <= _LONGEST_HEADING
        and text[0] not in BULLETS
        and (text[-1] not in ".;," or (heading_depth(text) > 1 and len(paragraph.lines) == 1))
        and (sum(map(str.isalpha, text)) >= _SHORTEST_HEADING or not text.isascii())
    )


def _is_small(paragraph: Paragraph, body: Body) -> bool:
    size = max(line.size for line in paragraph.lines)
    return size < body.size and not is_same_size(size, body.size)


def _mark_small_print(page: list[tuple[Paragraph, Passage]], body: Body) -> None:
    """Rule out footnotes and the text of tables and figures. An abstract or a quotation stays."""
    small = [pair for pair in page if _is_small(pair[0], body)]
    if not small:
        return
    running = [
        paragraph.lines[-1]
        for paragraph, passage in page
        if passage.kind is PROSE and is_same_size(paragraph.lines[0].size, body.size)
        if len(paragraph.text) > _LONGEST_HEADING // 4
    ]
    is_minor = sum(len(p.text) for p, _ in small) < _NOTES_SHARE * sum(len(p.text) for p, _ in page)
    for is_small, group in groupby(page, lambda p: _is_small(p[0], body) or is_caption(p[0].text)):
        run = list(group) if is_small else []
        has_cells = is_minor or sum(passage.kind is CELL for _, passage in run) > 1
        has_caption = has_cells and any(is_caption(paragraph.text) for paragraph, _ in run)
        is_note = False
        for paragraph, passage in run:
            first = paragraph.lines[0]
            column = [
                line for line in running if line.left < first.right and first.left < line.right
            ]
            is_last = all(line.bottom > first.bottom for line in column)
            is_marked = _NOTE_MARK.match(paragraph.text) is not None
            is_note = is_last and (is_note or (is_minor and (is_marked or bool(column))))
            if passage.kind is HEADING and not has_caption and is_minor:
                is_note = False
            elif is_note or (is_last and is_marked and column):
                passage.kind, passage.floats = OTHER, True
            elif passage.kind is not OTHER and has_caption:
                passage.kind = CELL
            elif passage.kind is PROSE and len(paragraph.lines) == 1:
                passage.kind = PROSE if is_closed(paragraph.text) else CELL


def _mark_notes(page: list[tuple[Paragraph, Passage]]) -> None:
    """Rule out the notes that their opening gives away, whatever their size."""
    has_caption = any(is_caption(paragraph.text) for paragraph, _ in page)
    starred = [paragraph for paragraph, _ in page if paragraph.text[0] == "*"]
    lowest = min(paragraph.lines[-1].bottom for paragraph, _ in page)
    for paragraph, passage in page:
        is_footnote = starred == [paragraph] and paragraph.lines[-1].bottom == lowest
        if is_footnote or (has_caption and _FIGURE_NOTE.match(paragraph.text)):
            passage.kind, passage.floats = OTHER, True


def _mark_cells(pairs: Sequence[tuple[Paragraph, Passage]], body: Body) -> None:
    """Find the cells that hold sentences: beside another cell, or in a row between two others."""
    last_row: int | None = None
    for place, (paragraph, passage) in enumerate(pairs):
        if passage.kind is CELL and any(map(has_columns, paragraph.lines)):
            for _, between in pairs[last_row + 1 : place] if last_row is not None else ():
                between.kind = CELL
            last_row = place
        elif place and passage.kind in (PROSE, CELL):
            before, its_passage = pairs[place - 1]
            if its_passage.kind is CELL and _is_beside(before, paragraph, body):
                passage.kind = CELL
            elif not _may_be_row(before, paragraph, body):
                last_row = None
        else:
            last_row = None


def _is_beside(before: Paragraph, after: Paragraph, body: Body) -> bool:
    top, foot, first = before.lines[0], before.lines[-1], after.lines[0]
    is_level = abs(first.bottom - top.bottom) < _ROW_GAP * first.size
    is_narrow = max(before.width, after.width) < _WIDEST_CELL * body.width
    return first.page == foot.page and first.left > foot.right and is_level and is_narrow


def _may_be_row(before: Paragraph, after: Paragraph, body: Body) -> bool:
    foot, first = before.lines[-1], after.lines[0]
    is_close = foot.bottom - first.bottom < _ROW_GAP * first.size or first.page > foot.page
    return is_close and len(after.lines) <= 2 and after.width < _WIDEST_CELL * body.width


def _rank_headings(pairs: Sequence[tuple[Paragraph, Passage]]) -> None:
    """Give each heading a level: the larger its type, the higher it ranks."""
    headings = [
        (round(p.lines[0].size), passage) for p, passage in pairs if passage.kind is HEADING
    ]
    sizes = sorted({size for size, _ in headings}, reverse=True)
    for size, passage in headings:
        passage.level = min(sizes.index(size) + 1, RUN_IN - 1)
    if sum(bool(heading_depth(passage.text)) for _, passage in headings) or len(sizes) > 2:
        # Headings have a type of their own here, so "1. Fork the project" is a step in a list.
        for _, passage in pairs:
            passage.is_item = passage.kind is PROSE and bool(LIST_MARKER.match(passage.text))


def _mark_continuation(pairs: Sequence[tuple[Paragraph, Passage]], place: int, body: Body) -> None:
    """Find where a paragraph goes on, if the end of a column or a figure cut it."""
    paragraph, passage = pairs[place]
    last = paragraph.lines[-1]
    if passage.kind is not PROSE or passage.floats or not paragraph.ends_full:
        return
    if last.text[-1] in ":;" or (is_closed(last.text) and not last.text.endswith(_ABBREVIATIONS)):
        return
    for later in range(place + 1, len(pairs)):
        other, candidate = pairs[later]
        first = other.lines[0]
        drop = (last.bottom - first.bottom) / (last.size * body.spacing)
        is_beneath = first.page == last.page and 0 < drop < _DISPLAY_GAP and first.left < last.right
        is_float = candidate.floats or is_caption(other.text)
        if first.page > last.page + _FLOAT_PAGES or (is_beneath and not is_float):
            return
        if candidate.kind is HEADING and (heading_depth(other.text) or first.size > last.size):
            return
        if not is_float and _is_running_text(other, candidate, last.size, body):
            if _may_go_on(paragraph, other):
                candidate.continues = True
                for _, between in pairs[place + 1 : later]:
                    between.floats = True
            return


def _is_running_text(paragraph: Paragraph, passage: Passage, size: float, body: Body) -> bool:
    text = paragraph.text
    if passage.kind is not PROSE or not is_same_size(paragraph.lines[0].size, size):
        return False
    is_wide = paragraph.width > 0.8 * body.width
    return (is_wide or is_closed(text)) and kind_of(text) is PROSE


def _may_go_on(before: Paragraph, after: Paragraph) -> bool:
    text, lines = after.text, after.lines
    if LIST_MARKER.match(text) or lines[0].bold_opening:
        return False
    if text[0].islower():
        return True
    is_indented = len(lines) > 1 and lines[0].left > lines[1].left + lines[0].size / 2
    is_running = len(before.lines) > 1 or is_left_hanging(before.text)
    return is_running and not is_indented and not is_opening_word(text.split(None, 1)[0])


def _with_run_in(paragraph: Paragraph, passage: Passage) -> Iterator[Passage]:
    """Part a heading in bold from the paragraph that it opens."""
    length = paragraph.lines[0].bold_opening
    heading, rest = passage.text[:length].rstrip(), passage.text[length:].lstrip()
    is_prose = passage.kind is PROSE and not passage.continues
    if length and is_prose and rest and is_run_in(heading, rest):
        yield Passage(heading, HEADING, RUN_IN, floats=passage.floats, pages=passage.pages)
        passage.text = rest
    yield passage
