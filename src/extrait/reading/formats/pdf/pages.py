"""Opening a PDF, and going through its pages."""

from contextlib import closing
from threading import Lock
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from extrait.errors import InputError
from extrait.reading.formats.pdf.lines import Line, lines_of
from extrait.reading.limits import check_characters
from extrait.reading.prose.marks import is_closed

# PDFium keeps state of its own, so no two threads may be in it at once.
_PDFIUM = Lock()
# A scanner or an archive may stamp this much text on a picture of a page.
_STAMP = 120
_PICTURE_SHARE = 0.4
# Letters drawn as curves take an object each, or nearly.
_OBJECTS_IN_DRAWN_TEXT = 200


class Page(NamedTuple):
    number: int
    lines: list[Line]
    is_scan: bool


def read_pages(content: bytes, source: str) -> list[Page]:
    damaged = f"{source}: a truncated or damaged PDF. Download or save it again."
    # PDFium mends what it can of a cut file, and says nothing of the pages that are lost.
    if content.rfind(b"%%EOF") <= content.rfind(b"endobj"):
        raise InputError(damaged)
    pages: list[Page] = []
    characters = 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            for index in range(len(document)):
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    check_characters(characters, source)
                    lines = lines_of(text, index + 1)
                    pages.append(Page(index + 1, lines, _is_scan(page, lines)))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            cause = "protected by a password. Save a copy without one."
            raise InputError(f"{source}: {cause}") from error
        raise InputError(damaged) from error
    return pages


def _is_scan(page: pypdfium2.PdfPage, lines: list[Line]) -> bool:
    """Tell a page whose words are only pictures from one that is blank or has text."""
    length = sum(len(line.text) for line in lines)
    if length > _STAMP:
        return False
    if not lines and pdfium.FPDFPage_CountObjects(page) > _OBJECTS_IN_DRAWN_TEXT:
        return True
    bounds = [image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    width, height = page.get_size()
    is_sentence = any(is_closed(line.text) for line in lines)
    return bool(area > _PICTURE_SHARE * width * height and not is_sentence if lines else bounds)
