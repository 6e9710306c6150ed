"""A corpus file as a stream of decoded lines, however it is compressed."""

import bz2
import gzip
import io
import lzma
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.decoding import detect_encoding
from extrait.reading.limits import MAX_BYTES

COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
# A corpus may not fit in memory, so its start decides its encoding.
_SAMPLE_BYTES = 4_000_000
_MIXED = "not all in one encoding. Save it as UTF-8."


def format_suffix(path: Path) -> str:
    """Return ".jsonl" for "train.JSONL.gz"."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


class BadLine(str):
    """A line that is not to be trusted, though its quotes and separators may be."""

    fault: str

    @classmethod
    def of(cls, text: str, fault: str) -> "BadLine":
        line = cls(text)
        line.fault = fault
        return line


def read_lines(path: Path) -> Iterator[str]:
    """Yield lines, each ending in a plain line feed but perhaps the last."""
    for number, line in enumerate(scan_lines(path), 1):
        check_line(line, f"{path}, line {number}")
        yield line


def check_line(line: str, place: str) -> None:
    if isinstance(line, BadLine):
        raise InputError(f"{place}: {line.fault}")


def scan_lines(path: Path) -> Iterator[str]:
    """Yield what `read_lines` does, but go on after a line that cannot be read: a `BadLine`."""
    opener = COMPRESSIONS.get(path.suffix.lower(), open)
    try:
        with opener(path, "rb") as file:
            encoding = _encoding(_sample(file), str(path))
            file.seek(0)
            text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
            while line := text.readline(MAX_BYTES):
                if len(line) == MAX_BYTES:
                    yield BadLine.of("…\n", f"a line is past the limit of {MAX_BYTES // 10**6} MB.")
                    while line and not line.endswith("\n"):
                        line = text.readline(_SAMPLE_BYTES)
                else:
                    yield line if _is_decoded(line) else BadLine.of(line, _MIXED)
    except UnicodeError as error:
        raise InputError(f"{path}: {_MIXED}") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}).") from error


def _sample(file: io.BufferedIOBase) -> bytes:
    sample = bytearray()
    # What comes before the cut in a cut archive is still read; the cut is met again afterwards.
    with suppress(EOFError):
        while len(sample) < _SAMPLE_BYTES and (piece := file.read1(_SAMPLE_BYTES)):
            sample += piece
    return bytes(sample)


def _encoding(sample: bytes, source: str) -> str:
    """One damaged line must not have all the others read in the wrong encoding."""
    lines = (line for line in sample.split(b"\n") if not line.isascii())
    is_utf8 = Counter(_is_decoded(line.decode(errors="surrogateescape")) for line in lines)
    if is_utf8[True] >= is_utf8[False] > 0:
        return "utf-8-sig"
    return detect_encoding(sample, source, whole=len(sample) < _SAMPLE_BYTES)


def _is_decoded(line: str) -> bool:
    """Bytes that could not be decoded stand as surrogates, which alone cannot be encoded."""
    try:
        return line.isascii() or bool(line.encode())
    except UnicodeEncodeError:
        return False
