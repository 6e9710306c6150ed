"""From files and strings to documents."""

from extrait.reading.formats import FORMATS, SUFFIXES
from extrait.reading.sources import read, read_bytes

__all__ = ["FORMATS", "SUFFIXES", "read", "read_bytes"]
