"""CSV and TSV. The header is the first row that names a wanted field, under any separator."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.corpus.lines import read_lines
from extrait.reading.corpus.record import normal_name
from extrait.reading.limits import MAX_CHARACTERS

_SEPARATORS = ",\t;|"
# A spreadsheet may have a title and notes above its header.
_HEADER_WITHIN = 30


def delimited_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = read_lines(path)
    head = list(islice(lines, _HEADER_WITHIN))
    if not "".join(head).strip():
        return
    above, separator, names = _find_header(head, wanted)
    for name in wanted:
        if names.count(name) > 1:
            raise InputError(f'{path}, line {above + 1}: two columns are named "{name}".')
    body = chain(head[above + 1 :], lines)
    number = above + 2
    for line in body:
        place = f"{path}, line {number}"
        cells, lines_read = _cells(line, body, separator, len(names), place)
        number += lines_read
        if any(cell.strip() for cell in cells[len(names) :]):
            raise InputError(
                f"{place}: {len(cells)} values under {len(names)} names. "
                f"Put quotes around a text that holds {separator!r}."
            )
        if any(map(str.strip, cells)) and list(map(normal_name, cells)) != names:
            yield place, dict(zip(names, cells + [""] * len(names), strict=False))


def _find_header(head: list[str], wanted: tuple[str, ...]) -> tuple[int, str, list[str]]:
    """Return the header's line from 0, its separator and its names."""
    guesses = [
        (number, separator, [normal_name(cell) for cell in _parse_alone(line, separator)])
        for number, line in enumerate(head)
        for separator in _SEPARATORS
        if line.strip()
    ]

    def merit(guess: tuple[int, str, list[str]]) -> tuple[bool, bool, int, int]:
        number, _, names = guess
        filled = sum(map(bool, names))
        return not set(wanted).isdisjoint(names), filled > 1, -number, filled

    return max(guesses, key=merit)


def _parse_alone(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _cells(
    line: str, rest: Iterator[str], separator: str, columns: int, place: str
) -> tuple[list[str], int]:
    """Return the row that starts at `line`, and how many lines it takes."""
    reader = csv.reader(
        chain([line], rest), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        return next(reader), reader.line_num
    except csv.Error as error:
        # Most TSV is written with no quoting, so that a text may well open with a quotation.
        cells = line.rstrip("\n").split(separator)
        if reader.line_num == 1 and len(cells) == columns:
            return cells, 1
        raise InputError(f"{place}: its quotes do not pair up ({error}).") from error
