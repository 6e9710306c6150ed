"""CSV and TSV. The header is the first row that names a wanted field, under any separator."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.corpus.lines import BadLine, scan_lines
from extrait.reading.corpus.record import normal_name
from extrait.reading.limits import MAX_CHARACTERS

_SEPARATORS = ",\t;|"
# A spreadsheet may have a title and notes above its header.
_HEADER_WITHIN = 30
_LONGEST_NAME = 200
# Where every line leaves a quote open, going on would take quadratic time.
_MOST_LINES_READ_THRICE = 1000


def delimited_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = scan_lines(path)
    head = list(islice(lines, _HEADER_WITHIN))
    if not "".join(head).strip():
        return
    above, separator, names = _find_header(head, wanted)
    for name in wanted:
        if names.count(name) > 1:
            raise InputError(f'{path}, line {above + 1}: two columns are named "{name}".')
    body = chain(head[above + 1 :], lines)
    # An unpaired quote runs on into the next rows, so the lines that it took are read again.
    again: deque[str] = deque()
    number = above + 2
    while line := (again.popleft() if (is_suspect := bool(again)) else next(body, "")):
        place, taken = f"{path}, line {number}", [line]
        try:
            cells = _cells(taken, again, body, separator, len(names))
        except csv.Error as error:
            unpaired = InputError(f"{place}: its quotes do not pair up ({error}).")
            if is_suspect and len(taken) > _MOST_LINES_READ_THRICE:
                raise unpaired from error
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            yield place, unpaired
        else:
            if any(map(str.strip, cells)) and not _is_header(cells, names):
                yield place, _row(cells, names, taken, separator, is_suspect, place)
        number += len(taken)


def _is_header(cells: list[str], names: list[str]) -> bool:
    """Files that were joined end to end repeat it."""
    return all(
        len(cell) < _LONGEST_NAME and normal_name(cell.lstrip("\ufeff")) == name
        for cell, name in zip_longest(cells, names, fillvalue="")
    )


def _row(
    cells: list[str],
    names: list[str],
    lines: list[str],
    separator: str,
    is_suspect: bool,
    place: str,
) -> dict[str, str] | InputError:
    for line in lines:
        if isinstance(line, BadLine):
            return InputError(f"{place}: {line.fault}")
    if any(map(str.strip, cells[len(names) :])) or (is_suspect and len(cells) < len(names)):
        return InputError(
            f"{place}: {len(cells)} values under {len(names)} names. "
            f"Put quotes around a text that holds {separator!r} or a line break."
        )
    return dict(zip(names, cells + [""] * len(names), strict=False))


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
    taken: list[str], again: deque[str], rest: Iterator[str], separator: str, columns: int
) -> list[str]:
    """Return the row that starts at the line in `taken`, to which its other lines are added."""

    def lines() -> Iterator[str]:
        yield taken[0]
        while line := (again.popleft() if again else next(rest, "")):
            taken.append(line)
            yield line

    # A single column has no separator to protect, so that its commas may be left unquoted.
    bare = taken[0].rstrip("\n").split(separator, -1 if columns > 1 else 0)
    try:
        cells = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # Most TSV is written with no quoting, so that a text may well open with a quotation.
        if len(taken) == 1 and len(bare) == columns and taken[0].count('"') > 1:
            return bare
        raise
    return bare if columns == len(taken) == 1 and any(cells[1:]) else cells
