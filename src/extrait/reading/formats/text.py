"""Plain-text files, which are read as strings are."""

from extrait.reading.layout import Layout
from extrait.reading.plain import read_plain


def read_layout(text: str, source: str) -> Layout:
    return read_plain(text)
