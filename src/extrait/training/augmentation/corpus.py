"""Writing an augmented corpus: its training records with their copies, and what changed."""

import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from rich.progress import Progress

from extrait.document import Document
from extrait.errors import InputError, OutputError
from extrait.files import atomic_writer, make_folder
from extrait.reading.assembly import from_text
from extrait.reading.corpus import Record
from extrait.reading.corpus.record import ORIGINAL_NAME
from extrait.text.hyphens import tidy_sentences
from extrait.text.language import UNKNOWN
from extrait.training.augmentation.copies import Copier
from extrait.training.data import Corpus
from extrait.training.recipe import Settings

TRAIN, VALIDATION, CHANGES = "train.jsonl", "validation.jsonl", "changes.txt"
_DOCUMENTS_TO_TELL, _SAMPLES = 20, 8


@dataclass
class Augmented:
    documents: int = 0
    copies: int = 0
    modifiers: int = 0
    changes: int = 0
    samples: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{self.copies:,} copies of {self.documents:,} training documents, with "
            f"{self.changes:,} substitutions for their {self.modifiers:,} adjectives and adverbs."
        )


def corpus_language(corpus: Corpus) -> str:
    first = islice(corpus.training_records(), _DOCUMENTS_TO_TELL)
    languages = Counter(record.document().language for record in first)
    return max(languages, key=lambda code: (code != UNKNOWN, languages[code]))


def check_output(output: Path, data: Path, *, overwrite: bool) -> None:
    if output.exists() and not output.is_dir():
        raise OutputError(f"{output}: is a file. Name a folder for the corpus.")
    if output.resolve() in (data.resolve(), data.resolve().parent) and (output / TRAIN).exists():
        raise OutputError(f"{output}: holds the corpus itself. Choose another folder.")
    if not overwrite and output.is_dir() and any(output.glob("[!.]*")):
        raise OutputError(f"{output}: is not empty. Choose another folder, or pass --overwrite.")


def augment(
    corpus: Corpus, model: str, output: Path, settings: Settings, progress: Progress
) -> Augmented:
    """Write the training split last, since it is what marks the folder as finished."""
    language = corpus_language(corpus)
    copier, done = Copier(model, language, settings), Augmented()
    make_folder(output)
    with (
        atomic_writer(output / TRAIN) as train,
        atomic_writer(output / VALIDATION) as validation,
        atomic_writer(output / CHANGES) as log,
    ):
        for record in corpus.validation:
            _write(validation, record, _as_text(record))
        for record in progress.track(corpus.training_records(), corpus.size, description="Copying"):
            if record.original:
                raise InputError(f"{record.place}: is a copy already. Augment the first corpus.")
            original = _as_text(record)
            _write(train, record, original)
            done.documents += 1
            is_foreign = original.language not in (language, UNKNOWN)
            for number, copy in enumerate(() if is_foreign else copier(original), 1):
                name = f"{record.id} (copy {number})"
                own = {"id": name, "text": copy.text, ORIGINAL_NAME: original.text}
                _write(train, record, original, **own)
                lines = "".join(f"{' '.join(name.split())}: {each}\n" for each in copy.changes)
                log.write(lines.encode(errors="replace"))
                done.copies, done.changes = done.copies + 1, done.changes + len(copy.changes)
                done.samples = [*done.samples, str(copy.changes[len(copy.changes) // 2])][:_SAMPLES]
    done.modifiers = copier.modifiers_met
    return done


def _as_text(record: Record) -> Document:
    """Of a file, keep only the sentences: its text may hold its own summary."""
    document = record.document()
    if isinstance(record.source, str):
        return document
    return from_text("\n\n".join(tidy_sentences(document)), document.language)


def _write(file: BinaryIO, record: Record, document: Document, **changes: str) -> None:
    row = {
        "id": record.id,
        "text": document.text,
        "summaries": record.references,
        "language": document.language,
        "licence": record.licence,
    }
    file.write(json.dumps(row | changes, ensure_ascii=False).encode(errors="replace") + b"\n")
