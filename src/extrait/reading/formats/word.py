"""Word files. Paragraph styles say what most blocks are; the words decide for the others."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError, _Element

from extrait.document import CELL, HEADING, OTHER, PROSE, Kind
from extrait.errors import InputError
from extrait.reading.layout import Layout
from extrait.reading.limits import check_bytes
from extrait.reading.passages import Passage, lay_out
from extrait.reading.prose.marks import is_closed

_PARAGRAPH, _CELL, _TEXT, _VALUE = map(qn, ("w:p", "w:tc", "w:t", "w:val"))
_TEXT_BOX, _FORMULA, _FORMULA_TEXT = map(qn, ("w:txbxContent", "m:oMathPara", "m:t"))
_STYLE, _OUTLINE, _LIST = (
    f"{qn('w:pPr')}/{qn(name)}" for name in ("w:pStyle", "w:outlineLvl", "w:numPr")
)
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Tracked deletions and moves, hidden text, and the second copy that each text box has.
_UNSEEN = (
    ".//w:del | .//w:moveFrom | .//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]"
    " | .//w:tabs | .//*[local-name()='Fallback']"
)
# Word stores the names of its own styles in English, whatever the user's language.
_ASIDE_STYLE = re.compile(
    r"\btoc\b|table of|caption|légende|bibliograph|footnote|endnote|source ?code|^code|preformatted"
    r"|verbatim|^author|^date$|affiliation|^subtitle|^header$|^footer$|^index \d|^contents \d"
)
_HEADING_STYLE = re.compile(r"heading (\d)|title$")
_BODY_TEXT_LEVEL = 9
# Authors give a heading's style to whole paragraphs, to have them in the outline or numbered.
_LONGEST_HEADING = 200
# A cell that holds this much text lays out the page, and is in no real table.
_LAYOUT_CELL = 600


class _Style(NamedTuple):
    kind: Kind = PROSE
    level: int = 0
    is_item: bool = False


def read_layout(content: bytes, source: str) -> Layout:
    try:
        with ZipFile(BytesIO(content)) as archive:
            check_bytes(sum(entry.file_size for entry in archive.infolist()), f"{source}, unzipped")
            if not any(name.startswith("word/") for name in archive.namelist()):
                raise InputError(
                    f"{source}: an archive, but no Word file. Save it as .docx or PDF."
                )
        document = docx.Document(BytesIO(content))
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, OpcError, XMLSyntaxError) as e:
        raise InputError(
            f"{source}: a truncated or damaged Word file. Download or save it again."
        ) from e
    except (RuntimeError, NotImplementedError) as error:
        raise InputError(f"{source}: an encrypted archive. Save it again from Word.") from error
    body = document.element.body
    for unseen in body.xpath(_UNSEEN):
        unseen.getparent().remove(unseen)
    return lay_out(_passages(body, _styles(document.styles.element), in_table=False))


def _styles(root: _Element) -> dict[str, _Style]:
    elements = {style.get(qn("w:styleId"), ""): style for style in root.iter(qn("w:style"))}

    def resolved(key: str, seen: frozenset[str]) -> _Style:
        if key not in elements or key in seen:
            return _Style()
        style = elements[key]
        name = _value(style, qn("w:name")).lower()
        if name in ("toc heading", "abstract title"):
            return _Style(HEADING, 1)
        if _ASIDE_STYLE.search(name):
            return _Style(OTHER)
        if heading := _HEADING_STYLE.match(name):
            return _Style(HEADING, int(heading[1] or 1))
        return _with_settings(resolved(_value(style, qn("w:basedOn")), seen | {key}), style)

    return {key: resolved(key, frozenset()) for key in elements}


def _with_settings(style: _Style, element: _Element) -> _Style:
    """Apply the outline level and the numbering that a style or a paragraph sets for itself."""
    outline = _value(element, _OUTLINE)
    if outline.isdecimal() and style.kind is not OTHER:
        is_body = int(outline) >= _BODY_TEXT_LEVEL
        style = _Style() if is_body else _Style(HEADING, int(outline) + 1)
    if style.kind is PROSE and element.find(_LIST) is not None:
        return _Style(is_item=_value(element, f"{_LIST}/{qn('w:numId')}") != "0")
    return style


def _value(element: _Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get(_VALUE, "")


def _passages(parent: _Element, styles: dict[str, _Style], in_table: bool) -> Iterator[Passage]:
    for element in parent:
        if element.tag != _PARAGRAPH:
            is_cell = element.tag == _CELL and _is_in_grid(element)
            yield from _passages(element, styles, in_table or is_cell)
            continue
        boxes = list(element.iter(_TEXT_BOX))
        for box in boxes:
            box.getparent().remove(box)
        yield from _paragraph(element, styles, in_table)
        for box in boxes:
            yield from _passages(box, styles, len(_text(box)) < _LAYOUT_CELL)


def _is_in_grid(cell: _Element) -> bool:
    """Tell a table's cell from a box drawn around paragraphs."""
    is_alone = len(cell.getparent().findall(_CELL)) == 1
    text = _text(cell).rstrip()
    return len(text) < _LAYOUT_CELL and not (is_alone and is_closed(text))


def _paragraph(element: _Element, styles: dict[str, _Style], in_table: bool) -> Iterator[Passage]:
    text = _text(element)
    kind, level, is_item = _with_settings(styles.get(_value(element, _STYLE), _Style()), element)
    if kind is HEADING and len(text) > _LONGEST_HEADING:
        kind, level = PROSE, 0
    if in_table and kind is PROSE:
        kind, is_item = CELL, False
    if element.find(_FORMULA) is not None:
        kind, level = OTHER, 0
    # A line break ends a paragraph, unless the sentence plainly goes on.
    lines = re.split(r"\n(?!\s*+[a-zà-ÿ])", text) if kind is PROSE else [text]
    for line in lines:
        yield Passage(line.strip(), kind, level, is_item)


def _text(element: _Element) -> str:
    parts = element.iter(_TEXT, _FORMULA_TEXT, *_SIGNS)
    return "".join(_SIGNS.get(str(part.tag)) or part.text or "" for part in parts)
