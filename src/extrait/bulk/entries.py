"""A source's records, good and bad, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from extrait.bulk.job import Job
from extrait.bulk.sources import File, Source
from extrait.bulk.summarizing import Task
from extrait.errors import InputError
from extrait.reading.corpus.record import (
    ID_NAMES,
    as_text,
    find_field,
    normal_name,
    optional_field,
    row_language,
)
from extrait.reading.corpus.rows import scan_rows

_FILES_CHECKED, _ROWS_CHECKED = 20, 1000
_NAME_THE_TEXT = "Name the field of documents with --text-field."


@dataclass(frozen=True, slots=True)
class Entry:
    id: Any
    place: str
    task: Task | InputError
    kept: dict[str, Any] = field(default_factory=dict)
    size: int = 0
    """Its characters or bytes, as a measure of the work."""


def read_entries(source: Source, job: Job) -> Iterator[Entry]:
    if not source.holds_rows:
        for file in source.files:
            task = Task(file.name, job.fields.language, job.request.query, path=file.path)
            yield Entry(file.name, file.name, task, dict.fromkeys(job.keep), file.size)
        return
    for place, row in _rows(source.files[0], job):
        yield Entry(place, place, row) if isinstance(row, InputError) else _entry(row, place, job)


def check_fields(sources: Sequence[Source], job: Job) -> None:
    """Refuse at once a field name that fits nothing, rather than fail on every record."""
    wanted = [(job.fields.text_names, _NAME_THE_TEXT)]
    if not all(source.holds_rows for source in sources):
        wanted = []
    wanted += [((normal_name(name),), "Check --keep.") for name in job.keep]
    if job.fields.id:
        wanted.append(((normal_name(job.fields.id),), "Check --id-field."))
    present: dict[str, Any] = {}
    first_error = None
    for source in [source for source in sources if source.holds_rows][:_FILES_CHECKED]:
        for _, row in islice(_rows(source.files[0], job), _ROWS_CHECKED):
            if isinstance(row, InputError):
                first_error = first_error or row
                continue
            present |= dict.fromkeys(row)
            if all(not present.keys().isdisjoint(names) for names, _ in wanted):
                return
    name = sources[0].files[0].name
    if not present and all(source.holds_rows for source in sources):
        raise first_error or InputError(f"{name}: no record in it.")
    for names, way_out in wanted:
        find_field(present, names, name, way_out)


def _rows(file: File, job: Job) -> Iterator[tuple[str, dict[str, Any] | InputError]]:
    def named(message: object) -> str:
        return file.name + str(message).removeprefix(file.path)

    place = None
    try:
        for place, row in scan_rows(Path(file.path), job.fields.text_names):
            yield named(place), InputError(named(row)) if isinstance(row, InputError) else row
    except InputError as error:
        # A failing disk or network may work next time, so it must not go down as a bad record.
        if getattr(error.__cause__, "errno", None) or file.has_changed():
            raise
        rest = f" Nothing was read after {named(place)}." if place else ""
        yield file.name, InputError(named(error) + rest)


def _entry(row: dict[str, Any], place: str, job: Job) -> Entry:
    fields = job.fields
    id_names = (normal_name(fields.id),) if fields.id else ID_NAMES
    own_id = next((row[name] for name in id_names if _is_id(row, name)), place)
    kept = {name: row.get(normal_name(name)) for name in job.keep}
    try:
        name = find_field(row, fields.text_names, place, _NAME_THE_TEXT)
        text = as_text(row[name], "text", place)
    except InputError as error:
        return Entry(own_id, place, error, kept)
    query = job.request.query or (optional_field(row, "query") if job.use_queries else None)
    task = Task(place, fields.language or row_language(row), query, text=text)
    return Entry(own_id, place, task, kept, len(text))


def _is_id(row: dict[str, Any], name: str) -> bool:
    """pandas writes NaN, which is unequal to itself, for a missing number."""
    return bool(optional_field(row, name)) and row[name] == row[name]
