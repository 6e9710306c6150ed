"""From a request's body to its documents and options, all in memory."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, TypeVar, cast

from pydantic import ValidationError
from python_multipart.multipart import Field, File, FormParser, parse_options_header

from extrait.document import Document
from extrait.errors import InputError, OptionError
from extrait.reading import read_bytes
from extrait.reading.assembly import from_text
from extrait.reading.limits import check_characters
from extrait.server.schema import MAX_DOCUMENTS, FormRequest, Options, TextRequest

_Request = TypeVar("_Request", bound=Options)

JSON, FORM = "application/json", "multipart/form-data"
_REPEATABLE = ("text", "skip_sections")
_MOST_PARTS = 3 * MAX_DOCUMENTS


def read_body(content_type: str, body: bytes) -> tuple[list[Document], Options]:
    media_type, parameters = parse_options_header(content_type)
    kind = media_type.decode("latin-1").lower()
    if kind == JSON:
        request = parse_json(TextRequest, body)
        texts = [request.text] if isinstance(request.text, str) else request.text
        return _checked(from_text(text, request.language) for text in texts), request
    if kind != FORM:
        raise InputError(f'Content-Type: "{kind:.60}" is not read. Send {JSON} or {FORM}.')
    form, names = _parse_form(body, parameters.get(b"boundary"))
    return _checked(_form_documents(form, names)), form


def parse_json(request: type[_Request], body: bytes) -> _Request:
    with _in_one_line(request):
        # Windows editors and PowerShell put a byte order mark before UTF-8.
        return request.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"), strict=True)


def _parse_form(body: bytes, boundary: bytes | None) -> tuple[FormRequest, list[str]]:
    """Return the form, and the names of its files."""
    values: dict[str, Any] = {}
    names = []
    for part in _parts(body, boundary):
        if isinstance(part, File):
            content = cast(BytesIO, part.file_object).getvalue()
            if content or part.file_name:  # a browser sends a file field that was left empty
                values.setdefault("files", []).append(content)
                names.append((part.file_name or b"input").decode(errors="replace"))
        elif part.value:
            name = (part.field_name or b"").decode(errors="replace")
            value = _field_text(part.value, name)
            if name in _REPEATABLE:
                values.setdefault(name, []).append(value)
            elif name in ("file", "files"):
                raise InputError(f"{name}: has no file name. With curl, write {name}=@report.pdf.")
            elif values.setdefault(name, value) != value:
                raise OptionError(f"{name:.60}: given twice. Give it once.")
    with _in_one_line(FormRequest):
        return FormRequest.model_validate(values), names


def _field_text(value: bytes, name: str) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        raise InputError(f"{name:.60}: not UTF-8. Send it as UTF-8, or as a file.") from None


def _parts(body: bytes, boundary: bytes | None) -> list[Field | File]:
    parts: list[Field | File] = []
    ended = []

    def keep(part: Field | File) -> None:
        if len(parts) == _MOST_PARTS:
            raise InputError(f"the form has too many parts. Send at most {MAX_DOCUMENTS} files.")
        parts.append(part)

    try:
        # By default, a large file would be spooled to disk.
        in_memory = {"MAX_MEMORY_FILE_SIZE": sys.maxsize}
        FormParser(FORM, keep, keep, lambda: ended.append(True), boundary, config=in_memory).write(
            body
        )
    except ValueError:
        raise InputError(f"the body is not valid {FORM}. Check its boundary.") from None
    if not ended:
        raise InputError("the form is empty or was cut short. Send it again, whole.")
    return parts


def _form_documents(form: FormRequest, names: list[str]) -> Iterator[Document]:
    if not form.files and (form.pages or form.skip_sections or form.input_format):
        raise OptionError("pages, skip_sections and input_format are for files. Send a file.")
    for content, name in zip(form.files, names, strict=True):
        yield read_bytes(
            content,
            name,
            language=form.language,
            pages=form.pages,
            skip_sections=form.skip_sections,
            format=form.input_format,
        )
    for text in form.text:
        yield from_text(text, form.language)


def _checked(documents: Iterator[Document]) -> list[Document]:
    """Read the documents, stopping early where many small files unpack to a huge text."""
    kept, characters = [], 0
    for document in documents:
        if not document.spans:
            raise InputError(f"{document.source or 'text'}: no text to summarize.")
        characters += len(document.text)
        check_characters(characters, "the files together")
        kept.append(document)
    if not kept:
        raise InputError('nothing to summarize. Send "files" or "text".')
    return kept


@contextmanager
def _in_one_line(request: type[Options]) -> Iterator[None]:
    """Turn pydantic's report, which quotes the input, into the package's kind of message."""
    try:
        yield
    except ValidationError as report:
        errors = report.errors(include_input=False)
        # A misspelt field is also a missing one, and its name is the better clue.
        error = next((each for each in errors if each["type"] == "extra_forbidden"), errors[0])
        place = str(error["loc"][0]) if error["loc"] else "the body"
        cause = error["msg"][0].lower() + error["msg"][1:]
        if error["type"] == "extra_forbidden":
            cause = f"no such field. Choose from {', '.join(request.model_fields)}"
        raise OptionError(f"{place:.60}: {cause}.") from None
