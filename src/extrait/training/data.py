"""A training corpus: checked whole, then parted into training and validation records."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from extrait.document import Document
from extrait.errors import InputError
from extrait.reading.corpus import Fields, Record, find_splits, read_corpus


@dataclass(frozen=True)
class Corpus:
    name: str
    licence: str
    fingerprint: str
    """Of the records' content, so that a run is never resumed on other data."""
    size: int
    """The number of training documents."""
    validation: list[Record]
    _paths: list[Path]
    _fields: Fields
    _held_out: frozenset[bytes]

    def training_records(self) -> Iterator[Record]:
        for record in read_corpus(self._paths, self._fields):
            if _digest(_text(record)) not in self._held_out:
                yield record


def open_corpus(
    path: Path, fields: Fields, licence: str, share: float, most_validation: int
) -> Corpus:
    """Read a corpus once through, so that a bad record is met before any long work."""
    splits = find_splits(path)
    if splits and "train" not in splits:
        raise InputError(f"{path}: no train.* in it. To train on one of its files, name the file.")
    paths = splits.get("train", [path])
    content, licences, texts = hashlib.sha256(), Counter[str](), Counter[bytes]()
    for record in read_corpus(paths, fields):
        texts[_digest(_text(record))] += 1
        content.update(_digest(_text(record), *record.references, record.language or ""))
        licences[record.licence or "not stated"] += 1
    if "validation" not in splits:
        if len(texts) < 2:
            raise InputError(f"{path}: one document is too few to train on and validate.")
        most_validation = min(
            most_validation, max(1, min(round(share * len(texts)), len(texts) - 1))
        )
    # Drawn by content: the same whatever the order, and all copies of a text stay on one side.
    validation = heapq.nsmallest(
        most_validation,
        read_corpus(splits.get("validation", paths), fields),
        key=lambda record: _digest(_text(record)),
    )
    held_out = frozenset(
        _digest(_text(record)) for record in validation if "validation" not in splits
    )
    for record in validation:
        content.update(_digest(_text(record), *record.references))
    return Corpus(
        name=path.resolve().name,
        licence=licence or ", ".join(name for name, _ in licences.most_common()),
        fingerprint=content.hexdigest(),
        size=sum(count for digest, count in texts.items() if digest not in held_out),
        validation=validation,
        _paths=paths,
        _fields=fields,
        _held_out=held_out,
    )


def _text(record: Record) -> str:
    return record.source.text if isinstance(record.source, Document) else record.source


def _digest(*texts: str) -> bytes:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).digest()[:16]
