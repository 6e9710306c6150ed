"""A folder of documents, each with its summary in a file of matching name or within itself."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from extrait.document import Document
from extrait.errors import InputError
from extrait.reading import SUFFIXES, read
from extrait.reading.assembly import from_text
from extrait.reading.corpus.lines import read_lines
from extrait.reading.corpus.record import Record, has_word
from extrait.reading.sections import split_abstract
from extrait.text.terms import strip_accents

_STORY = ".story"
_SUMMARY = r"summary|summaries|sum|abstracts?|highlights|references?|refs?|resumes?|syntheses?"
_SUMMARY_NAME = re.compile(rf"(.+?)[._ -]+(?:{_SUMMARY})(?:[._ -]?\d)?")
_SUMMARY_FOLDER = re.compile(_SUMMARY)
_DOCUMENT_FOLDER = re.compile(r"documents?|docs?|texte?s?|articles?|reports?|rapports?|sources?")
_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|source|~\$.*")


def corpus_files(folder: Path) -> list[Path]:
    """Return the files below a folder, but for hidden ones and those that describe it."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not _ABOUT_THE_FOLDER.fullmatch(path.stem.lower())
    )


def folder_records(folder: Path, language: str | None) -> Iterator[Record]:
    for path, summaries in paired_files(folder):
        yield _record(path, summaries, folder, language)


def paired_files(folder: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Yield each document's file, with the files of its summaries."""
    documents: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    summaries: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    for path in corpus_files(folder):
        key, is_summary = _key(path.relative_to(folder))
        if is_summary:
            summaries[key].append(path)
        elif path.suffix.lower() in (*SUFFIXES, _STORY):
            documents[key].append(path)
    for key in summaries.keys() - documents.keys():
        raise InputError(f"{summaries[key][0]}: a summary with no document of the same name.")
    for key, paths in documents.items():
        references = summaries[key]
        plain = [path for path in paths if path.suffix.lower() == ".txt"]
        if len(paths) == 2 and len(plain) == 1 and not references:
            references, paths = plain, [path for path in paths if path not in plain]
        if len(paths) > 1:
            raise InputError(f"{paths[0]}: {paths[1].name} has the same name. Keep one of them.")
        yield paths[0], references


def _key(relative: Path) -> tuple[tuple[str, ...], bool]:
    """Return what a document's and its summary's paths have in common, and which this is."""
    *folders, name = (strip_accents(part.casefold()) for part in relative.parts)
    stem = Path(name).stem if Path(name).suffix in (*SUFFIXES, _STORY) else name
    named = _SUMMARY_NAME.fullmatch(stem)
    kept = [
        folder
        for folder in folders
        if not (_SUMMARY_FOLDER.fullmatch(folder) or _DOCUMENT_FOLDER.fullmatch(folder))
    ]
    is_summary = bool(named) or any(map(_SUMMARY_FOLDER.fullmatch, folders))
    return (*kept, named[1] if named else stem), is_summary


def read_apart(path: Path, language: str | None) -> tuple[Document, str | None]:
    """Return a document without the summary that it holds, and that summary if it has one."""
    if path.suffix.lower() == _STORY:
        text, *highlights = "".join(read_lines(path)).split("@highlight")
        summary = "\n".join(" ".join(highlight.split()) for highlight in highlights)
        return from_text(text.strip(), language, str(path)), summary
    document = read(path, language=language)
    return split_abstract(document) or (document, None)


def _record(path: Path, summaries: list[Path], folder: Path, language: str | None) -> Record:
    # Left in, the abstract would be the summary, whichever reference is used.
    document, own = read_apart(path, language)
    references = [_summary_text(summary) for summary in summaries] or [own or ""]
    if not document.spans:
        raise InputError(f"{path}: no text. Remove it from the corpus.")
    if not all(map(has_word, references)):
        raise InputError(
            f"{path}: its summary is missing or empty. Put one in {path.stem}.summary.txt."
        )
    name = path.relative_to(folder).with_suffix("").as_posix()
    return Record(name, str(path), document, tuple(references))


def _summary_text(path: Path) -> str:
    text = read(path).text if path.suffix.lower() in SUFFIXES else "".join(read_lines(path))
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())
