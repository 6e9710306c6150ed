"""The lines of a page, each with its place and its type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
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
# In points: two fonts of one size differ in height by more than this.
_SAME_METRICS = 0.04


@dataclass(slots=True)
class Line:
    text: str
    """With a tab for each gap as wide as between a table's columns."""
    page: int
    left: float
    right: float
    bottom: float
    size: float
    is_bold: bool = False
    is_code: bool = False
    bold_opening: int = 0
    """The length of a heading in bold that opens the line."""


def lines_of(page: pypdfium2.PdfTextPage, number: int) -> list[Line]:
    """Return the lines in the order in which they are drawn, which is nearly always reading order.

    Text that runs another way than the page's, such as a stamp in the margin, is left out.
    """
    pieces = list(_pieces(TypesetText(page), number))
    turns: Counter[int] = Counter()
    for piece, turn in pieces:
        turns[turn] += len(piece.text)
    upright = max(turns, key=turns.__getitem__, default=0)
    lines: list[Line] = []
    for piece, turn in pieces:
        if turn == upright and piece.text and not (lines and _extend(lines[-1], piece)):
            lines.append(piece)
    return lines


def _pieces(typeset: TypesetText, page: int) -> Iterator[tuple[Line, int]]:
    """Yield each stretch between PDFium's line ends, with its quarter turns."""
    size, turn, plain_height = 0.0, 0, -1.0
    for found in _PIECE.finditer(typeset.text):
        text, start = found[0].rstrip(), found.start()
        end = start + len(text)
        first, last = typeset.box(start, turn), typeset.box(end - 1, turn)
        height = first[3] - first[1]
        # Most lines go on in the plain type of the one before, which saves asking for it.
        is_level = abs(first[1] - last[1]) < _SAME_METRICS
        is_plain = is_level and abs(height - plain_height) < _SAME_METRICS and text[0].islower()
        middle = (start + end) // 2
        if not is_plain:
            middle += len(typeset.text[middle:end]) - len(typeset.text[middle:end].lstrip())
            size, own_turn = typeset.size_and_turn(middle)
            if own_turn < 0 or not size:
                plain_height = -1.0
                continue
            if own_turn != turn:
                turn = own_turn
                first, last = typeset.box(start, turn), typeset.box(end - 1, turn)
        left, right = min(first[0], last[0]), max(first[2], last[2])
        line = Line(text, page, left, right, min(first[1], last[1]), size)
        if not is_plain:
            _set_face(line, typeset, start, middle)
            is_even = is_level and not (line.is_bold or line.is_code)
            plain_height = height if is_even else -1.0
        line.text = _cleaned(line, typeset, start, turn)
        yield line, turn


def _set_face(line: Line, typeset: TypesetText, start: int, middle: int) -> None:
    text, end = line.text, start + len(line.text)
    is_bold, is_code = typeset.face(middle)
    if is_bold or is_code:
        # One word in bold, or one command, does not make the line so.
        opening = start + 2 if text[0] in BULLETS and len(text) > 2 else start
        faces = [typeset.face(opening), typeset.face(end - 1)]
        line.is_bold = is_bold and all(face.is_bold for face in faces)
        line.is_code = is_code and all(face.is_monospaced for face in faces)
    if not line.is_bold and text[0].isupper() and typeset.face(start).is_bold:
        line.bold_opening = _bold_opening(typeset, start, end)


def _cleaned(line: Line, typeset: TypesetText, start: int, turn: int) -> str:
    """Return a piece's text with its gaps marked, without note calls, and in plain characters."""
    text, size = line.text, line.size
    if line.right - line.left > _SPARSE * size * len(text) and not line.is_code and " " in text:
        text = _with_gaps(typeset, start, start + len(text), size, turn)
    for call in [*_CALL.finditer(text)][::-1]:
        if _is_raised(typeset, start + call.start(), line.bottom, size, turn):
            text = text[: call.start()].rstrip() + text[call.end() :]
    if _MAY_NEED_MENDING.search(text):
        text = _TO_MEND.sub(_mended, text).strip()
    if _DRAWN_BULLET.match(text):
        is_letter = text[0] == "o" and (line.is_code or not typeset.face(start).is_monospaced)
        text = text if is_letter else f"• {text[1:].lstrip()}".rstrip()
    return text.replace("\ufffe", "-")


def _bold_opening(typeset: TypesetText, start: int, end: int) -> int:
    words = list(_WORD.finditer(typeset.text, start, end))[: _WORDS_IN_RUN_IN + 1]
    plain = next((word for word in words if not typeset.face(word.start()).is_bold), None)
    return plain.start() - start if plain else 0


def _with_gaps(typeset: TypesetText, start: int, end: int, size: float, turn: int) -> str:
    """Return the line with a tab for the space at each wide gap."""
    characters = list(typeset.text[start:end])
    for before, after in pairwise(_WORD.finditer(typeset.text, start, end)):
        gap = typeset.box(after.start(), turn)[0] - typeset.box(before.end() - 1, turn)[2]
        if gap > _COLUMN_GAP * size:
            characters[before.end() - start] = "\t"
    return "".join(characters)


def _is_raised(typeset: TypesetText, offset: int, bottom: float, size: float, turn: int) -> bool:
    return (
        typeset.size_and_turn(offset)[0] < _SMALLER * size
        and typeset.box(offset, turn)[1] > bottom + _RAISED * size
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
