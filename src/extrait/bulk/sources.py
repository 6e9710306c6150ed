"""What a batch reads: from the names that the user gave to a fixed list of sources."""

import glob
import os
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from extrait.bulk.digest import file_digest
from extrait.errors import ExtraitWarning, InputError
from extrait.reading import SUFFIXES
from extrait.reading.corpus.folder import corpus_files
from extrait.reading.corpus.rows import is_row_file

_DOCUMENTS_A_SOURCE = 10_000
# Past this, reading everything before the start would take too long.
_MOST_BYTES_HASHED = 2_000_000_000
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')


@dataclass(frozen=True, slots=True)
class File:
    path: str
    """Absolute, since a cluster's workers have their own working folder."""
    name: str
    """From the folder that holds all the inputs, so that the job may be moved."""
    size: int
    modified: int

    def has_changed(self) -> bool:
        try:
            status = Path(self.path).stat()
        except OSError as error:
            raise InputError(f"{self.path}: cannot be read ({error.strerror}).") from error
        return (status.st_size, status.st_mtime_ns) != (self.size, self.modified)


@dataclass(frozen=True)
class Source:
    """What is read in one go: a corpus file, or a run of documents."""

    number: int
    files: tuple[File, ...]
    holds_rows: bool

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def find_sources(names: Sequence[str], is_result: Callable[[Path], bool]) -> list[Source]:
    """Expand folders and globs, in an order that never varies. No file comes twice."""
    try:
        given = [path for name in names for path in _matches(name)]
        root = os.path.commonpath([path if path.is_dir() else path.parent for path in given])
        paths = dict.fromkeys(
            file
            for path in given
            for file in (corpus_files(path) if path.is_dir() else [path])
            if not is_result(file)
        )
        files = [_file(path, root) for path in paths if _is_readable(path)]
        sources: list[Source] = []
        for holds_rows, run in groupby(files, _holds_rows):
            same, step = tuple(run), 1 if holds_rows else _DOCUMENTS_A_SOURCE
            for start in range(0, len(same), step):
                sources.append(Source(len(sources), same[start : start + step], holds_rows))
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror}).") from error
    if not sources:
        raise InputError(f"{names[0]}: no corpus file or document in it.")
    if others := [path for path in paths if not _is_readable(path)]:
        message = f"left out for their unknown format: {len(others)}, such as {others[0]}."
        warnings.warn(message, ExtraitWarning, stacklevel=2)
    return sources


def input_stamps(sources: Sequence[Source]) -> dict[str, str]:
    """Return, for each file's name, what changes when the file does."""
    files = [file for source in sources for file in source.files]
    by_content = sum(file.size for file in files) <= _MOST_BYTES_HASHED
    return {file.name: _stamp(file, by_content) for file in files}


def _stamp(file: File, by_content: bool) -> str:
    try:
        if by_content:
            return file_digest(Path(file.path))
    except OSError as error:
        raise InputError(f"{file.path}: cannot be read ({error.strerror}).") from error
    return f"{file.size} bytes, modified at {file.modified} ns"


def _matches(name: str) -> list[Path]:
    if name == "-" or "://" in name:
        raise InputError(f"{name}: a batch reads files, which it can read again. Save it first.")
    named = Path(name)
    if not named.exists():
        paths = sorted(map(Path, glob.glob(name, recursive=True)))  # noqa: PTH207
    elif named.is_dir() or (named.is_file() and _is_readable(named)):
        paths = [named]
    else:
        raise InputError(
            f"{name}: not a corpus or a document. Give a file of JSON Lines, JSON, CSV, TSV or "
            "Parquet, documents under their usual suffixes, or a folder."
        )
    if not paths:
        raise InputError(f"{name}: no such file or folder.")
    # A link keeps its own name, which tells its format.
    return [
        path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths
    ]


def _is_readable(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or is_row_file(path)


def _file(path: Path, root: str) -> File:
    status = path.stat()
    return File(str(path), path.relative_to(root).as_posix(), status.st_size, status.st_mtime_ns)


def _holds_rows(file: File) -> bool:
    path = Path(file.path)
    if path.suffix.lower() != ".txt":
        return is_row_file(path)
    with path.open("rb") as opened:
        return bool(_JSON_START.match(opened.read(64)))
