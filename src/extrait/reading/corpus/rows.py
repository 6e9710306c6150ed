"""The formats that hold a record a row."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.corpus.delimited_rows import delimited_rows
from extrait.reading.corpus.json_rows import json_rows
from extrait.reading.corpus.lines import format_suffix
from extrait.reading.corpus.parquet_rows import parquet_rows
from extrait.reading.corpus.record import normal_name

_FORMATS = {
    ".jsonl": json_rows,
    ".ndjson": json_rows,
    ".json": json_rows,
    ".txt": json_rows,  # as the PubMed and arXiv releases name their JSON Lines
    ".csv": delimited_rows,
    ".tsv": delimited_rows,
    ".parquet": parquet_rows,
}


def is_row_file(path: Path) -> bool:
    return format_suffix(path) in _FORMATS


def read_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each row's place, and its values by normal name. `wanted` helps find a header."""
    for place, row in scan_rows(path, wanted):
        if isinstance(row, InputError):
            raise row
        yield place, row


def scan_rows(
    path: Path, wanted: tuple[str, ...]
) -> Iterator[tuple[str, dict[str, Any] | InputError]]:
    """Yield what `read_rows` does, but a bad row's error in its place. A bad file still raises."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    if not is_row_file(path):
        raise InputError(
            f"{path}: not a corpus. Give JSON Lines, JSON, CSV, TSV, Parquet or a folder."
        )
    for place, row in _FORMATS[format_suffix(path)](path, wanted):
        if isinstance(row, dict):
            row = _by_normal_name(row)
        elif not isinstance(row, InputError):
            row = InputError(f"{place}: a {type(row).__name__}, not a record with named fields.")
        yield place, row


def _by_normal_name(row: dict[str, Any]) -> dict[str, Any]:
    """Of "text" and "Text", the first spelling wins, in whichever order they come."""
    return {(normal := normal_name(name)): row.get(normal, value) for name, value in row.items()}
