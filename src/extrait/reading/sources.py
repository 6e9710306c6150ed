"""Reading a document from a path, an open file or bytes."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from extrait.document import Document
from extrait.errors import InputError
from extrait.reading.assembly import assemble
from extrait.reading.formats import read_layout
from extrait.reading.limits import check_bytes, check_characters
from extrait.reading.pages import only_pages, page_numbers
from extrait.reading.sections import without_sections

_NAMELESS = "input"
_CHUNK = 1 << 20
# Longer than any file name, so that a whole text passed by mistake is not printed back.
_LONGEST_SHOWN = 250


def read(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    language: str | None = None,
    pages: str | Iterable[int] | None = None,
    skip_sections: str | Iterable[str] = (),
    format: str | None = None,
) -> Document:
    """Read a PDF, Word, HTML, Markdown, plain-text or subtitle file. It never fetches a URL.

    Args:
        source: A path, or a file open in binary mode.
        language: A code such as "fr"; detected if absent.
        pages: The pages whose sentences may be quoted: "3-10,12", or their numbers, from 1.
        skip_sections: The headings of sections that may not be quoted.
        format: One of `FORMATS`; told from the name and the content if absent.
    """
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        content = _file_content(name)
    else:
        given = getattr(source, "name", None)
        name = given if isinstance(given, str) else _NAMELESS
        content = _stream_content(source, name)
    return read_bytes(
        content, name, language=language, pages=pages, skip_sections=skip_sections, format=format
    )


def read_bytes(
    content: bytes,
    name: str,
    *,
    language: str | None = None,
    pages: str | Iterable[int] | None = None,
    skip_sections: str | Iterable[str] = (),
    format: str | None = None,
) -> Document:
    """Read a file's content, as `read` does. `name` is the source that its sentences carry."""
    check_bytes(len(content), name)
    layout = read_layout(content, name, format)
    check_characters(len(layout.text), name)
    document = assemble(layout, language, name)
    if pages is not None:
        document = only_pages(document, page_numbers(pages, layout.page_count, name))
    headings = [skip_sections] if isinstance(skip_sections, str) else list(skip_sections)
    return without_sections(document, headings) if headings else document


def _file_content(name: str) -> bytes:
    if name.startswith(("http://", "https://")):
        raise InputError(f"{name}: a URL, not a file. Download it first.")
    if "\n" in name or "\0" in name:
        raise InputError(
            f"{name[:40]!r}…: not a file name. To summarize a string, pass it as it is."
        )
    path = Path(name)
    try:
        if path.is_dir():
            raise InputError(f"{name}: a folder, not a file. Name the files that it holds.")
        check_bytes(path.stat().st_size, name)
        with path.open("rb") as file:
            return _stream_content(file, name)
    except FileNotFoundError:
        raise InputError(f"{name}: no such file. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"{name[:_LONGEST_SHOWN]}: cannot be read ({error.strerror}).") from error


def _stream_content(file: BinaryIO, name: str) -> bytes:
    """Read to the end, or just past the limit: a pipe may never end."""
    chunks, size = [], 0
    while chunk := file.read(_CHUNK):
        if isinstance(chunk, str):
            raise InputError(f'{name}: open in text mode. Open it with "rb".')
        size += len(chunk)
        check_bytes(size, name)
        chunks.append(chunk)
    return b"".join(chunks)
