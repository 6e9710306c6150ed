"""Summaries made elsewhere, to be scored against a corpus."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from extrait.errors import InputError
from extrait.reading.corpus.lines import format_suffix, read_lines
from extrait.reading.corpus.record import Fields, as_text, find_field, record_id
from extrait.reading.corpus.rows import read_rows

_NAMES = ("prediction", "summary", "generated_summary", "summary_text", "output", "hypothesis")


def read_predictions(path: Path, ids: Sequence[str], fields: Fields) -> list[str]:
    """Return the summary for each of the corpus's ids: by id if the file has ids, else in order."""
    found: list[tuple[str | None, str]] = []
    if format_suffix(path) == ".txt":
        found = [(None, line.strip()) for line in read_lines(path)]
        while len(found) > len(ids) and not found[-1][1]:
            found.pop()
    else:
        for place, row in read_rows(path, _NAMES):
            name = find_field(row, _NAMES, place, 'Name the column of summaries "summary".')
            key = record_id(row, Fields(), place) or (
                record_id(row, fields, place) if fields.id else None
            )
            found.append((key, as_text(row[name], "summary", place)))
    if len(found) != len(ids) and not all(key for key, _ in found):
        raise InputError(
            f"{path}: {len(found)} summaries for {len(ids)} documents. Give one each, in order."
        )
    if [key for key, _ in found] == list(ids) or not all(key for key, _ in found):
        return [summary for _, summary in found]
    summaries, counts = dict(found), Counter(key for key, _ in found)
    for wanted in ids:
        if counts[wanted] != 1:
            raise InputError(
                f'{path}: {counts[wanted]} summaries for the id "{wanted}". '
                "Give one for each id, or leave ids out to match by order."
            )
    return [summaries[wanted] for wanted in ids]
