"""A corpus file as a stream of decoded lines, however it is compressed."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.decoding import detect_encoding
from extrait.reading.limits import MAX_BYTES

COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
# A corpus may not fit in memory, so its start decides its encoding.
_SAMPLE_BYTES = 4_000_000


def format_suffix(path: Path) -> str:
    """Return ".jsonl" for "train.JSONL.gz"."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


def read_lines(path: Path) -> Iterator[str]:
    """Yield lines, each ending in a plain line feed but perhaps the last."""
    opener = COMPRESSIONS.get(path.suffix.lower(), open)
    try:
        with opener(path, "rb") as file:
            sample = file.read(_SAMPLE_BYTES)
            encoding = detect_encoding(sample, str(path), whole=len(sample) < _SAMPLE_BYTES)
            file.seek(0)
            text = io.TextIOWrapper(file, encoding)
            while line := text.readline(MAX_BYTES):
                if len(line) == MAX_BYTES:
                    raise InputError(
                        f"{path}: a line is past the limit of {MAX_BYTES // 10**6} MB."
                    )
                yield line
    except UnicodeError as error:
        raise InputError(f"{path}: not all in one encoding. Save it as UTF-8.") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}).") from error
