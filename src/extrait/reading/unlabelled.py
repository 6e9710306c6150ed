"""Documents without their summaries, from files of any format, folders and corpora."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from extrait.document import Document
from extrait.errors import InputError
from extrait.reading.assembly import from_text
from extrait.reading.corpus import Fields, find_splits
from extrait.reading.corpus.folder import corpus_files, paired_files, read_apart
from extrait.reading.corpus.lines import format_suffix
from extrait.reading.corpus.record import as_text, find_field, record_id
from extrait.reading.corpus.rows import is_row_file, read_rows


def read_documents(paths: Sequence[Path], fields: Fields) -> Iterator[Document]:
    """Stream the documents that have a sentence. Of a folder of splits, only train is read."""
    for path in paths:
        found = False
        for document in _documents(path, fields):
            if document.spans:
                found = True
                yield document
        if not found:
            raise InputError(f"{path}: no document with text in it.")


def _documents(path: Path, fields: Fields) -> Iterator[Document]:
    if splits := find_splits(path):
        if "train" not in splits:
            raise InputError(f"{path}: no train.* in it. To use one of its files, name the file.")
        for each in splits["train"]:
            yield from _rows(each, fields) if each.is_file() else _documents(each, fields)
    elif path.is_dir():
        for each in filter(_holds_rows, corpus_files(path)):
            yield from _rows(each, fields)
        for each, _ in paired_files(path):
            yield read_apart(each, fields.language)[0]
    elif _holds_rows(path):
        yield from _rows(path, fields)
    else:
        yield read_apart(path, fields.language)[0]


def _holds_rows(path: Path) -> bool:
    return is_row_file(path) and format_suffix(path) != ".txt"


def _rows(path: Path, fields: Fields) -> Iterator[Document]:
    for place, row in read_rows(path, fields.text_names):
        text = row[find_field(row, fields.text_names, place, "Pass --text-field.")]
        name = record_id(row, fields, place) or place
        yield from_text(as_text(text, "text", place), fields.language, name)
