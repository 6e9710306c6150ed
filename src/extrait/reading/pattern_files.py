"""The patterns in a file: what `extrait patterns` wrote as JSON or CSV, or a list, one a line."""

import json
from pathlib import Path

from extrait.errors import InputError
from extrait.reading.corpus.lines import format_suffix, read_lines
from extrait.reading.corpus.record import find_field, optional_field
from extrait.reading.corpus.rows import read_rows

_WAY_OUT = "Give what `extrait patterns` wrote as JSON or CSV, or a .txt with a pattern a line."


def read_patterns(path: Path) -> list[str]:
    if format_suffix(path) == ".txt":
        patterns = [line.strip() for line in read_lines(path)]
    elif format_suffix(path) in (".csv", ".tsv"):
        patterns = [
            optional_field(row, "variants") or row[find_field(row, ["pattern"], place, _WAY_OUT)]
            for place, row in read_rows(path, ("pattern",))
        ]
    else:
        try:
            listed = json.loads("".join(read_lines(path)))["patterns"]
            patterns = [str(each.get("variants") or each["pattern"]) for each in listed]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: not a file of patterns. {_WAY_OUT}") from error
    if not any(patterns):
        raise InputError(f"{path}: no pattern in it.")
    return list(filter(None, patterns))
