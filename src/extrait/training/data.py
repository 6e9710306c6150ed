"""A training corpus: checked whole, then parted into training and validation records."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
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

    def training_records(self, titled_share: float = 0.0) -> Iterator[Record]:
        """Of the records that have a title, this share come with it as their first heading."""
        for record in read_corpus(self._paths, self._fields):
            if (key := _fold_key(record)) not in self._held_out:
                yield record.under_its_title() if key[-1] < 256 * titled_share else record

    def training_on(self, path: Path) -> "Corpus":
        """Return the corpus with another file's records as its training split."""
        content, size = hashlib.sha256(self.fingerprint.encode()), 0
        for record in read_corpus([path], Fields()):
            content.update(digest(_text(record)))
            size += 1
        fingerprint = content.hexdigest()
        return replace(self, fingerprint=fingerprint, size=size, _paths=[path], _fields=Fields())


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
        texts[_fold_key(record)] += 1
        content.update(digest(_text(record), *record.references, record.language or ""))
        content.update(digest(record.title or ""))
        licences[record.licence or "not stated"] += 1
    if "validation" not in splits:
        if len(texts) < 2:
            raise InputError(f"{path}: one document is too few to train on and validate.")
        most_validation = min(most_validation, held_out_count(len(texts), share))
    # Drawn by content: the same whatever the order, and all copies of a text stay on one side.
    records = read_corpus(splits.get("validation", paths), fields)
    originals = (record for record in records if not record.original)
    validation = heapq.nsmallest(most_validation, originals, key=_fold_key)
    if not validation:
        raise InputError(f"{path}: it holds only augmented copies, and none may validate.")
    held_out = frozenset(map(_fold_key, () if "validation" in splits else validation))
    for record in validation:
        content.update(digest(_text(record), *record.references))
    return Corpus(
        name=path.resolve().name,
        licence=licence or ", ".join(name for name, _ in licences.most_common()),
        fingerprint=content.hexdigest(),
        size=sum(count for key, count in texts.items() if key not in held_out),
        validation=validation,
        _paths=paths,
        _fields=fields,
        _held_out=held_out,
    )


def held_out_count(documents: int, share: float) -> int:
    """Return how many documents to validate on: at least one, and not all."""
    return max(1, min(round(share * documents), documents - 1))


def _fold_key(record: Record) -> bytes:
    return digest(record.original or _text(record))


def _text(record: Record) -> str:
    return record.source.text if isinstance(record.source, Document) else record.source


def digest(*texts: str) -> bytes:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).digest()[:16]
