"""Corpora: documents with their reference summaries."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from extrait.errors import InputError
from extrait.reading.corpus.folder import corpus_files, folder_records
from extrait.reading.corpus.lines import format_suffix
from extrait.reading.corpus.record import Fields, Record, to_record
from extrait.reading.corpus.rows import is_row_file, read_rows

__all__ = ["Fields", "Record", "find_splits", "read_corpus"]

_SPLIT = re.compile(r"(train|validation|valid|val|dev|test)(?:[-_]\d[\w-]*)?(?:\..*)?")
_VALIDATION_NAMES = ("valid", "val", "dev")


def read_corpus(paths: Sequence[Path], fields: Fields) -> Iterator[Record]:
    """Stream the records of some files or folders. There is at least one."""
    empty = True
    for path in paths:
        for record in _records(path, fields):
            empty = False
            yield record
    if empty:
        raise InputError(f"{paths[0]}: no document with a summary in it.")


def find_splits(path: Path) -> dict[str, list[Path]]:
    """Return a folder's files and subfolders named "train", "validation" or "test"."""
    splits: dict[str, list[Path]] = {}
    for child in sorted(path.iterdir()) if path.is_dir() else []:
        named = _SPLIT.fullmatch(child.name.lower())
        if named and (child.is_dir() or is_row_file(child)):
            split = "validation" if named[1] in _VALIDATION_NAMES else named[1]
            splits.setdefault(split, []).append(child)
    return splits


def _records(path: Path, fields: Fields) -> Iterator[Record]:
    if not path.is_dir():
        for place, row in read_rows(path, fields.text_names):
            yield to_record(row, place, fields)
        return
    splits = find_splits(path)
    if len(splits) > 1:
        names = ", ".join(paths[0].name for paths in splits.values())
        raise InputError(f"{path}: holds several splits ({names}). Name one of them.")
    files = corpus_files(path)
    if splits:
        yield from read_corpus(next(iter(splits.values())), fields)
    elif files and all(is_row_file(file) and format_suffix(file) != ".txt" for file in files):
        yield from read_corpus(files, fields)
    else:
        yield from folder_records(path, fields.language)
