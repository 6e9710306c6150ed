"""A shard's results as JSON Lines or Parquet."""

import base64
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, time
from pathlib import Path
from typing import Any, get_args, get_type_hints

from extrait.document import Sentence
from extrait.errors import needing
from extrait.reading.corpus.record import normal_name

_OWN_NAMES = ("id", "summary", "language", "sentences", "notes", "place", "error")
# JSON allows these within a string, but many readers end a line at them.
_LINE_BREAKS = "\x85\u2028\u2029"


def kept_name(name: str) -> str:
    """Return the name under which a record's field is written."""
    return f"input_{name}" if name.lower() in _OWN_NAMES else name


def check_format(name: str) -> None:
    if name == "parquet":
        _pyarrow()


def json_lines(rows: Iterable[Mapping[str, Any]]) -> bytes:
    text = "".join(_json(row) + "\n" for row in rows)
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, f"\\u{ord(line_break):04x}")
    return text.encode(errors="replace")


def parquet(rows: Sequence[Mapping[str, Any]], keep: Sequence[str], origin: Path) -> bytes:
    """Every shard has the same schema, whatever its values: readers require it.

    So a kept field has its type if `origin` is Parquet too, and is otherwise text, as an id is.
    """
    arrow = _pyarrow()
    text = arrow.string()
    of_type = {str: text, int: arrow.int64(), float: arrow.float64(), bool: arrow.bool_()}
    sentence = arrow.struct(
        (name, of_type[(*get_args(hint), hint)[0]])  # `int | None` is an int
        for name, hint in get_type_hints(Sentence).items()
    )
    types = {}
    if keep and origin.suffix.lower() == ".parquet":
        with suppress(arrow.ArrowInvalid):  # a damaged file, whose shard is empty
            types = {
                normal_name(each.name): each.type for each in arrow.parquet.read_schema(origin)
            }
    columns = {
        "id": text,
        **{kept_name(name): types.get(normal_name(name), text) for name in keep},
        "summary": text,
        "language": text,
        "sentences": arrow.list_(sentence),
        "notes": arrow.list_(text),
    }
    table = arrow.table(
        {name: _column([row[name] for row in rows], kind) for name, kind in columns.items()}
    )
    sink = arrow.BufferOutputStream()
    arrow.parquet.write_table(table, sink)
    return bytes(sink.getvalue())


def _column(values: list[Any], kind: Any) -> Any:
    arrow = _pyarrow()
    if kind == arrow.string():
        values = [each if isinstance(each, str | None) else _json(each) for each in values]
    try:
        return arrow.array(values, kind)
    except UnicodeError:  # half of a surrogate pair, which JSON can hold and UTF-8 cannot
        return arrow.array(json.loads(_json(values).encode(errors="replace")), kind)


def _json(value: object) -> str:
    try:
        return _ENCODER.encode(value)
    except ValueError:
        lax = json.dumps(value, default=_as_text)
        return _json(json.loads(lax, parse_constant=lambda _: None))


def _as_text(value: object) -> str:
    """For the types that Parquet has and JSON lacks."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_text)


def _pyarrow() -> Any:
    with needing("Parquet", "cluster"):
        import pyarrow.parquet
    return pyarrow
