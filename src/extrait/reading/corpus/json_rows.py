"""JSON Lines and JSON, told apart by their content: people use either name for either."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from extrait.errors import InputError
from extrait.reading.corpus.lines import read_lines
from extrait.reading.corpus.record import normal_name
from extrait.reading.limits import check_bytes


def json_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    head = list(islice(lines, 2))
    if not head:
        return
    if len(head) == 2 and _is_json_lines(head[0][1].strip(), head[1][1]):
        for number, line in chain(head, lines):
            yield f"{path}, line {number}", _parse(line, path, number)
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
        size += len(line)
        check_bytes(size, f"{path} (JSON; JSON Lines has no such limit)")
        parts.append("\n" * (number - expected) + line)
        expected = number + 1
    return "".join(parts)


def _parse(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip(), strict=False)
    except json.JSONDecodeError as error:
        place = f"{path}, line {first_line + error.lineno - 1}"
        raise InputError(f"{place}: not valid JSON ({error.msg}, column {error.colno}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}, line {first_line}: JSON that cannot be read.") from error


def _is_json_lines(first: str, second: str) -> bool:
    """The second line tells where the first is a broken record."""
    return not first.startswith("[") and (first.endswith("}") or second.startswith("{"))


def _is_wrapper(whole: dict[str, Any], wanted: tuple[str, ...]) -> bool:
    """Tell {"data": [...]} from a single record that has a list of authors."""
    is_record = any(
        normal_name(name) in wanted and not _is_records(value) for name, value in whole.items()
    )
    return not is_record and any(map(_is_records, whole.values()))


def _is_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
