"""A corpus's records, and the field names under which files keep them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from extrait.document import Document
from extrait.errors import ExtraitError, InputError
from extrait.reading.assembly import from_text
from extrait.text.language import language_code

# In order of preference, as `normal_name` gives them.
TEXT_NAMES = ("text", "article", "document", "article_text", "full_text", "texte", "dialogue",
              "report", "content", "source")  # fmt: skip
SUMMARY_NAMES = ("summary", "summaries", "highlights", "abstract", "abstract_text", "reference",
                 "references", "résumé", "resume", "synthèse", "target")  # fmt: skip
ID_NAMES = ("id", "article_id", "doc_id")
ORIGINAL_NAME = "augmented_from"
# A list under these is one summary's sentences; under the others, several summaries.
_SENTENCE_LISTS = ("highlights", "abstract", "abstract_text")
_NAME_THEM = 'Records need "text" and "summary", or pass --text-field and --summary-field.'
_SENTENCE_TAG = re.compile(r"<S> ?| ?</S>")


@dataclass(frozen=True)
class Record:
    """A document with the summaries that people wrote of it."""

    id: str
    place: str
    """Its file and line, for messages."""
    source: str | Document
    references: tuple[str, ...]
    query: str | None = None
    language: str | None = None
    licence: str | None = None
    original: str | None = None
    """The text of which it is an augmented copy."""
    title: str | None = None

    def under_its_title(self) -> "Record":
        """Return the record with its title, if it has one, as the first heading of its text."""
        if not self.title or isinstance(self.source, Document):
            return self
        return replace(self, source=f"# {' '.join(self.title.split())}\n\n{self.source}")

    def document(self) -> Document:
        if isinstance(self.source, Document):
            return self.source
        return from_text(self.source, self.language, self.place)


@dataclass(frozen=True)
class Fields:
    """Where a corpus keeps things, when the usual names do not say."""

    text: str | None = None
    summary: str | None = None
    id: str | None = None
    language: str | None = None
    """The language of every document, rather than each one's own field or detection."""

    @property
    def text_names(self) -> tuple[str, ...]:
        return (normal_name(self.text),) if self.text else TEXT_NAMES

    @property
    def summary_names(self) -> tuple[str, ...]:
        return (normal_name(self.summary),) if self.summary else SUMMARY_NAMES


def normal_name(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def to_record(row: Mapping[str, Any], place: str, fields: Fields) -> Record:
    """Make a record of a row whose names are normal."""
    text = row[find_field(row, fields.text_names, place, _NAME_THEM)]
    name = find_field(row, fields.summary_names, place, _NAME_THEM)
    summary = row[name]
    is_sentences = name in _SENTENCE_LISTS or (isinstance(text, list) and not name.endswith("s"))
    summaries = summary if isinstance(summary, list) and not is_sentences else [summary]
    others = row.get("other_summaries")
    summaries = summaries + others if isinstance(others, list) else summaries
    references = [_SENTENCE_TAG.sub("", as_text(each, "summary", place)) for each in summaries]
    record = Record(
        id=record_id(row, fields, place) or place,
        place=place,
        source=as_text(text, "text", place),
        references=tuple(reference.strip() for reference in references if has_word(reference)),
        query=optional_field(row, "query"),
        language=fields.language or row_language(row),
        licence=optional_field(row, "license") or optional_field(row, "licence"),
        original=as_text(row.get(ORIGINAL_NAME), ORIGINAL_NAME, place) or None,
        title=optional_field(row, "title"),
    )
    for what, filled in (("text", has_word(str(record.source))), ("summary", record.references)):
        if not filled:
            raise InputError(f"{place}: the {what} is empty. Fill it in or remove the record.")
    return record


def record_id(row: Mapping[str, Any], fields: Fields, place: str) -> str | None:
    if fields.id:
        return optional_field(
            row, find_field(row, [normal_name(fields.id)], place, "Check --id-field.")
        )
    return next(filter(None, (optional_field(row, name) for name in ID_NAMES)), None)


def find_field(present: Collection[str], names: Sequence[str], place: str, way_out: str) -> str:
    for name in names:
        if name in present:
            return name
    others = f", nor {', '.join(names[1:4])}" if len(names) > 1 else ""
    listed = ", ".join(name[:30] for name in list(present)[:12] if name) or "none"
    raise InputError(f'{place}: no "{names[0]}" field{others} (found: {listed}). {way_out}')


def as_text(value: object, what: str, place: str) -> str:
    """Return a string, or a list of sentences as one a line."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(item.strip() for item in value)
    raise InputError(f"{place}: the {what} is {type(value).__name__}, not text.")


def has_word(text: str) -> bool:
    return any(map(str.isalnum, text))


def optional_field(row: Mapping[str, Any], name: str) -> str | None:
    value = row.get(name)
    return None if value is None else str(value).strip() or None


def row_language(row: Mapping[str, Any]) -> str | None:
    """A corpus may name languages in its own way; those are left to detection."""
    try:
        return language_code(optional_field(row, "language") or "")
    except ExtraitError:
        return None
