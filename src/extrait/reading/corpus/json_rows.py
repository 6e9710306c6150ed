"""JSON Lines and JSON, told apart by their content: people use either name for either."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.corpus.lines import check_line, scan_lines
from extrait.reading.corpus.record import normal_name
from extrait.reading.limits import check_bytes

# The first records may be broken, so a few lines decide between the two.
_LINES_TO_TELL = 10
_RECORD = re.compile(r"\{.*\}")
_DECODER = json.JSONDecoder(strict=False)


def json_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    lines = ((number, line) for number, line in enumerate(scan_lines(path), 1) if line.strip())
    head = list(islice(lines, _LINES_TO_TELL))
    if not head:
        return
    if _is_json_lines(*(line.rstrip() for _, line in head)):
        for number, line in chain(head, lines):
            place = f"{path}, line {number}"
            try:
                check_line(line, place)
                yield place, _parse(line, path, number)
            except InputError as error:
                yield place, error
        return
    whole = _parse(_joined(chain(head, lines), path), path, 1)
    if isinstance(whole, dict) and not _is_wrapper(whole, wanted):
        yield f"{path}, line {head[0][0]}", whole
        return
    records = next(filter(_is_records, whole.values())) if isinstance(whole, dict) else whole
    for number, record in enumerate(records if isinstance(records, list) else [records], 1):
        yield f"{path}, record {number}", record


def _joined(lines: Iterable[tuple[int, str]], path: Path) -> str:
    """Put the file together again, with each line at its own number for messages."""
    parts, size, expected = [], 0, 1
    for number, line in lines:
        check_line(line, f"{path}, line {number}")
        size += len(line)
        check_bytes(size, f"{path} (JSON; JSON Lines has no such limit)")
        parts.append("\n" * (number - expected) + line)
        expected = number + 1
    return "".join(parts)


def _parse(text: str, path: Path, first_line: int) -> Any:
    try:
        return _DECODER.decode(text.rstrip())
    except json.JSONDecodeError as error:
        place = f"{path}, line {first_line + error.lineno - 1}"
        raise InputError(f"{place}: not valid JSON ({error.msg}, column {error.colno}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}, line {first_line}: JSON that cannot be read.") from error


def _is_json_lines(first: str, *others: str) -> bool:
    """The other lines tell where the first is a broken record."""
    first = first.lstrip()
    if not others or first.endswith("[") or (first.startswith("[") and not first.endswith("]")):
        return False
    if first.endswith("}") or others[0].startswith("{"):
        return True
    return any(map(_RECORD.fullmatch, others)) and not any(line.endswith("[") for line in others)


def _is_wrapper(whole: dict[str, Any], wanted: tuple[str, ...]) -> bool:
    """Tell {"data": [...]} from a single record that has a list of authors."""
    is_record = any(
        normal_name(name) in wanted and not _is_records(value) for name, value in whole.items()
    )
    return not is_record and any(map(_is_records, whole.values()))


def _is_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
