"""Where a page's characters stand, and the type that they are set in.

Every question is a call into PDFium, so callers ask about a few characters of each line.
"""

import ctypes
import re
import struct
from bisect import bisect_left
from functools import lru_cache
from math import hypot
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

_BOLD = re.compile(rb"(?i:bold|black|heavy|demi)|-Medi(?!um)|BX\w{0,2}\d|CMB\d|-Bd|\.B$|TB$")
_MONOSPACED = re.compile(
    rb"(?i:mono(?!type)|courier|consol|menlo|typewriter|code)|TT\d{1,4}$|MonL|txtt"
)
_LONGEST_FONT_NAME = 256
# FS_RECTF, read in one call rather than field by field.
_RECTANGLE = struct.Struct("4f")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Face(NamedTuple):
    is_bold: bool
    is_monospaced: bool


Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


class TypesetText:
    """A page's text. Its methods take offsets into `text`."""

    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self.text: str = page.get_text_range(errors="replace")
        self._page = page.raw
        self._is_aligned = len(self.text) == page.count_chars()
        self._astral = [] if self._is_aligned else [m.start() for m in _ASTRAL.finditer(self.text)]
        self._box = pdfium.FS_RECTF()
        self._box_address = ctypes.byref(self._box)
        self._matrix = pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(_LONGEST_FONT_NAME)

    def size_and_turn(self, offset: int) -> tuple[float, int]:
        """Return the type's size in points, and its quarter turns; -1 if it is set aslant."""
        index, matrix = self._index(offset), self._matrix
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        a, b = matrix.a, matrix.b
        size = abs(pdfium.FPDFText_GetFontSize(self._page, index)) * hypot(matrix.c, matrix.d)
        if abs(b) <= 0.1 * abs(a):
            return size, 0 if a >= 0 else 2
        return size, -1 if abs(a) > 0.1 * abs(b) else 1 if b > 0 else 3

    def box(self, offset: int, turn: int) -> Box:
        """Return a character's place, on a page turned so that its text is upright."""
        index = offset if self._is_aligned else self._index(offset)
        pdfium.FPDFText_GetLooseCharBox(self._page, index, self._box_address)
        left, top, right, bottom = _RECTANGLE.unpack(self._box)
        if turn == 0:
            return left, bottom, right, top
        if turn == 1:
            return bottom, -right, top, -left
        return (-right, -top, -left, -bottom) if turn == 2 else (-top, left, -bottom, right)

    def face(self, offset: int) -> Face:
        index, name = self._index(offset), self._name
        found = pdfium.FPDFText_GetFontInfo(self._page, index, name, _LONGEST_FONT_NAME, None)
        return _face(name.value if found else b"")

    def _index(self, offset: int) -> int:
        """Return PDFium's index: it counts UTF-16 units, and characters that it gives no text."""
        if self._is_aligned:
            return offset
        units = offset + bisect_left(self._astral, offset)
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, units))


@lru_cache(maxsize=256)
def _face(font_name: bytes) -> Face:
    return Face(bool(_BOLD.search(font_name)), bool(_MONOSPACED.search(font_name)))
