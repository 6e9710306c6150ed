"""The lines of a page, each with its place and its type."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2

from extrait.reading.formats.pdf.typeset import TypesetText
from extrait.reading.prose.marks import BULLETS

# PDFium gives U+FFFE, and no line end, for a hyphen at which a word was cut.
_PIECE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*+\ufffe?")
_WORD = re.compile(r"\S+")
# A number that may call a note or a reference: only its size and height can tell.
_CALL = re.compile(
    r"[0-9](?:(?<=[^\W\d]{3}\d)|(?<=[^\W\d]{2}[ .,;:)”»]\d)|(?<=[)”»\]][ .,]\d)|(?<=\d{4}\.\d))"
    r"\d{0,2}+(?:[,–-]\d{1,3})*+(?![^\s.,;:)])"
)
# Word draws its bullets with a symbol font's private characters, or with Courier's "o".
_DRAWN_BULLET = re.compile(r"[\uf000-\uf0ff]|o(?:\s|$)|•\S")
_LONE_CALL = re.compile(r"[\d,–∗*†‡]{1,9}")
# TeX draws an accent before its letter, or so far from it that it is better lost.
_ACCENTS = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "˘": "\u0306",
    "ˇ": "\u030c",
}
_MAY_NEED_MENDING = re.compile("[´`¨ˆ˜˘ˇ˚\x00-\x08\x0b-\x1f\ufb00-\ufb06]")
_TO_MEND = re.compile(
    r"(?:[´¨ˆ˜˘ˇ]|(?<=[a-z])`(?=[aeu]))[a-zA-Zı]"
    r"| [´¨ˆ˜˘ˇ˚](?= |$)|[\x00-\x08\x0b-\x1f\ufb00-\ufb06]"
)

# All in ems. Running text takes about half an em a character; more means gaps in the line.
_SPARSE = 0.56
_COLUMN_GAP = 1.4
_WORD_GAP = 0.15
_SAME_LINE = 0.7
_RAISED = 0.15
_SMALLER = 0.85
_WORDS_IN_RUN_IN = 7


@dataclass(slots=True)
class Line:
    text: str
    """With a tab for each gap as wide as between a table's columns."""
    page: int
    left: float
    right: float
    bottom: float
    size: float
    is_bold: bool
    is_code: bool
    bold_opening: int = 0
    """The length of a heading in bold that opens the line."""


def lines_of(page: pypdfium2.PdfTextPage, number: int) -> list[Line]:
    """Return the lines in the order in which they are drawn, which is nearly always reading order.

    Text that runs another way than the page's, such as a stamp in the margin, is left out.
    """
    typeset = TypesetText(page)
    pieces = []
    turns: Counter[int] = Counter()
    for piece in _PIECE.finditer(typeset.text):
        start = piece.start()
        end = start + len(piece[0].rstrip())
        middle = (start + end) // 2
        while typeset.text[middle].isspace():
            middle += 1
        size, turn = typeset.size_and_turn(middle)
        pieces.append((start, middle, end, size, turn))
        turns[turn] += end - start
    upright = max((turn for turn in turns if turn >= 0), key=turns.__getitem__, default=0)
    lines: list[Line] = []
    for start, middle, end, size, turn in pieces:
        if turn == upright and size > 0:
            line = _line(typeset, number, (start, middle, end), size, turn)
            if line.text and not (lines and _extend(lines[-1], line)):
                lines.append(line)
    return lines


def _line(
    typeset: TypesetText, page: int, offsets: tuple[int, int, int], size: float, turn: int
) -> Line:
    start, middle, end = offsets
    first, last = typeset.box(start, turn), typeset.box(end - 1, turn)
    left, right = min(first.left, last.left), max(first.right, last.right)
    bottom = min(first.bottom, last.bottom)
    text = typeset.text[start:end]
    is_bold, is_code = typeset.face(middle)
    bold_opening = 0
    if is_bold or is_code:
        # One word in bold, or one command, does not make the line so.
        opening = start + 2 if text[0] in BULLETS and len(text) > 2 else start
        faces = [typeset.face(opening), typeset.face(end - 1)]
        is_bold &= all(face.is_bold for face in faces)
        is_code &= all(face.is_monospaced for face in faces)
    if not is_bold and text[0].isupper() and typeset.face(start).is_bold:
        bold_opening = _bold_opening(typeset, start, end)
    if not is_code and right - left > _SPARSE * size * len(text) and " " in text:
        text = _with_gaps(typeset, start, end, size, turn)
    for call in reversed(list(_CALL.finditer(text))):
        if _is_raised(typeset, start + call.start(), bottom, size, turn):
            text = text[: call.start()].rstrip() + text[call.end() :]
    if _DRAWN_BULLET.match(text) and (
        text[0] != "o" or typeset.face(start).is_monospaced > is_code
    ):
        text = f"• {text[1:].lstrip()}"
    text = text.replace("\ufffe", "-").strip()
    if _MAY_NEED_MENDING.search(text):
        text = _TO_MEND.sub(_mended, text).strip()
    return Line(text, page, left, right, bottom, size, is_bold, is_code, bold_opening)


def _bold_opening(typeset: TypesetText, start: int, end: int) -> int:
    words = list(_WORD.finditer(typeset.text, start, end))[: _WORDS_IN_RUN_IN + 1]
    plain = next((word for word in words if not typeset.face(word.start()).is_bold), None)
    return plain.start() - start if plain else 0


def _with_gaps(typeset: TypesetText, start: int, end: int, size: float, turn: int) -> str:
    """Return the line with a tab for the space at each wide gap."""
    characters = list(typeset.text[start:end])
    for before, after in pairwise(_WORD.finditer(typeset.text, start, end)):
        gap = typeset.box(after.start(), turn).left - typeset.box(before.end() - 1, turn).right
        if gap > _COLUMN_GAP * size:
            characters[before.end() - start] = "\t"
    return "".join(characters)


def _is_raised(typeset: TypesetText, offset: int, bottom: float, size: float, turn: int) -> bool:
    return (
        typeset.size_and_turn(offset)[0] < _SMALLER * size
        and typeset.box(offset, turn).bottom > bottom + _RAISED * size
    )


def _mended(found: re.Match[str]) -> str:
    sign, letter = found[0][0], found[0][1:]
    if sign == " ":
        return ""
    if letter:
        return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[sign])
    return "" if sign < " " else unicodedata.normalize("NFKC", sign)


def _extend(line: Line, piece: Line) -> bool:
    """Add a piece to the line that it is part of: PDFium cuts lines at every index and exponent."""
    size = max(line.size, piece.size)
    gap = piece.left - line.right
    if abs(piece.bottom - line.bottom) > _SAME_LINE * size or piece.right < line.left:
        return False
    if gap < -3 * size or (gap > _COLUMN_GAP * size and len(line.text) > 30):
        return False
    is_call = (
        piece.size < _SMALLER * size
        and piece.bottom > line.bottom + _RAISED * size
        and _LONE_CALL.fullmatch(piece.text)
        and re.search(r"[^\W\d]{3}$|[.,;:)”»]$", line.text[-3:])
    )
    line.right = max(line.right, piece.right)
    if is_call:
        return True
    if len(piece.text) > len(line.text):
        line.size, line.bottom = piece.size, piece.bottom
    line.is_bold = piece.is_bold and (line.is_bold or len(line.text) < 3)
    line.is_code &= piece.is_code
    space = "\t" if gap > _COLUMN_GAP * size else " " if gap > _WORD_GAP * size else ""
    line.text += space + piece.text
    return True
