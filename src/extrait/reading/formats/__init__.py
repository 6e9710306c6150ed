"""The formats that can be read, and which one a file is in."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from extrait.errors import InputError, OptionError
from extrait.reading.decoding import decode
from extrait.reading.layout import Layout
from extrait.reading.limits import check_characters


class Format(NamedTuple):
    module: str
    """Its `read_layout(content, source)` reads the format. It is imported on first use."""
    description: str
    suffixes: tuple[str, ...]
    media_type: str
    """A telling part of the Content-Type under which it is served."""
    signature: bytes | None = None
    """How a binary format's files open. Its reader takes bytes; the others take text."""
    pattern: str | None = None
    """What shows, near the start of a text with no telling name, that it is in this format."""


_CUE = r"\A\s*(?:\d+\s*\n)?[\d:]+[.,]\d+ *(?:-->|,\d+:)"
FORMATS = {
    "pdf": Format("pdf", "a PDF", (".pdf",), "application/pdf", signature=b"%PDF-"),
    "docx": Format(
        "word",
        "a Word file",
        (".docx",),
        "officedocument.wordprocessingml",
        signature=b"PK\x03\x04",
    ),
    "html": Format(
        "html",
        "a web page",
        (".html", ".htm", ".xhtml"),
        "html",
        pattern=r"(?i)\A\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|body|meta|title"
        r"|article|main|div|h1|p)[\s>])",
    ),
    "vtt": Format("subtitles", "WebVTT subtitles", (".vtt",), "text/vtt", pattern=r"\A\s*WEBVTT"),
    "srt": Format("subtitles", "SubRip subtitles", (".srt",), "subrip", pattern=_CUE),
    "sbv": Format("subtitles", "SubViewer subtitles", (".sbv",), "subviewer", pattern=_CUE),
    "markdown": Format(
        "markdown",
        "Markdown",
        (".md", ".markdown"),
        "markdown",
        pattern=r"(?m)^#{1,6} \S.*\n\r?\n|^```|\]\(https?://",
    ),
    "text": Format("text", "plain text", (".txt", ".text"), "text/plain", pattern=""),
}
SUFFIXES = frozenset(suffix for entry in FORMATS.values() for suffix in entry.suffixes)

_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_SNIFFED = 4096
# Text gets the odd NUL from a faulty export; more are a sign of binary data.
_STRAY_NULS = 2
_WHAT_IS_READ = "Give a PDF, Word, HTML, Markdown, text or subtitle file."


def read_layout(content: bytes, source: str, format: str | None) -> Layout:
    _refuse_unreadable(content, source)
    named = _by_option(format) if format else _by_suffix(source)
    found = next((f for f in FORMATS.values() if _has_signature(content, f, named)), None)
    if named and named is not found and (found or named.signature):
        raise InputError(f"{source}: {_mismatch(content, named, found)}")
    if found:
        return _reader(found)(content, source)
    text = decode(content, source) if content else ""
    if text.count("\0", 0, _SNIFFED) > _STRAY_NULS:
        raise InputError(f"{source}: binary data, not a document. {_WHAT_IS_READ}")
    check_characters(len(text), source)
    return _reader(named or _by_pattern(text[:_SNIFFED]))(text, source)


def format_name(content_type: str, path: str, content: bytes) -> str | None:
    """Return the format of a download, or None if only its text can tell.

    Servers call anything text/plain, so the path's suffix comes before that type.
    """
    for name, format in FORMATS.items():
        if _has_signature(content, format, None):
            return name
    served = [name for name, f in FORMATS.items() if f.media_type in content_type.lower()]
    named = [name for name, format in FORMATS.items() if format is _by_suffix(path)]
    return next(iter(named + served if served == ["text"] else served + named), None)


def _reader(format: Format) -> Callable[[bytes | str, str], Layout]:
    module = import_module(f"{__name__}.{format.module}")
    reader: Callable[[bytes | str, str], Layout] = module.read_layout
    return reader


def _by_option(name: str) -> Format:
    wanted = name.lower().lstrip(".")
    if format := FORMATS.get(wanted) or _by_suffix(f"file.{wanted}"):
        return format
    raise OptionError(f'unknown input format "{name}". Choose from {", ".join(FORMATS)}.')


def _by_suffix(source: str) -> Format | None:
    suffix = PurePath(source).suffix.lower()
    return next((format for format in FORMATS.values() if suffix in format.suffixes), None)


def _by_pattern(opening: str) -> Format:
    texts = (format for format in FORMATS.values() if format.pattern is not None)
    return next(format for format in texts if re.search(format.pattern or "", opening))


def _has_signature(content: bytes, format: Format, named: Format | None) -> bool:
    if format.signature is None:
        return False
    # Mail and web servers leave a few bytes before a PDF, which its readers accept.
    return content.startswith(format.signature) or (
        format is named and format.signature in content[:1024]
    )


def _mismatch(content: bytes, named: Format, found: Format | None) -> str:
    if not content:
        return f"empty, so not {named.description}. Download or save it again."
    if found:
        return (
            f"not {named.description}: it looks like {found.description}. "
            f"Rename it to end in {found.suffixes[0]}."
        )
    return f"not {named.description}, despite its name. Rename it for what it is, or get it again."


def _refuse_unreadable(content: bytes, source: str) -> None:
    if content.startswith(_OFFICE_97) and _ENCRYPTED_OFFICE in content:
        cause = "protected by a password. Save a copy without one."
    elif content.startswith(_OFFICE_97):
        cause = "an old Word (.doc) or Office file. Save it as .docx or PDF."
    elif content.startswith(b"{\\rtf"):
        cause = "an RTF file, which is not read. Save it as .docx or PDF."
    elif content.startswith(_IMAGES):
        cause = "an image, with no text to read. Run OCR on it first."
    else:
        return
    raise InputError(f"{source}: {cause}")
