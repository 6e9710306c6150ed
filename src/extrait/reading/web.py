"""Reading a document from an http or https address."""

import time
from collections.abc import Iterable
from concurrent.futures import Future
from email.message import Message
from http.client import HTTPException
from threading import Thread
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from extrait.document import Document
from extrait.errors import InputError, OptionError
from extrait.reading.formats import format_name
from extrait.reading.limits import check_bytes
from extrait.reading.sources import read_bytes

_CHUNK = 1 << 16
_UNESCAPED = "%/:=&?~#+!$,;'@()*[]"


def read_url(
    url: str,
    *,
    timeout: float = 30.0,
    language: str | None = None,
    pages: str | Iterable[int] | None = None,
    skip_sections: str | Iterable[str] = (),
    format: str | None = None,
) -> Document:
    """Download a document, within `timeout` seconds in all, and read it as `read` does."""
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(f"{url}: not an http or https address.")
    if not 0 < timeout < float("inf"):
        raise OptionError(f"the time-out must be a positive number of seconds, not {timeout}.")
    content, headers = _download_within(url, timeout)
    format = format or format_name(headers.get("Content-Type", ""), urlsplit(url).path, content)
    if format not in ("pdf", "docx"):
        content = _in_declared_charset(content, headers.get_content_charset())
    return read_bytes(
        content, url, language=language, pages=pages, skip_sections=skip_sections, format=format
    )


def _download_within(url: str, timeout: float) -> tuple[bytes, Message]:
    """Wait on a thread: a socket's time-out bounds neither a name look-up nor a slow drip."""
    outcome: Future[tuple[bytes, Message]] = Future()

    def download() -> None:
        try:
            outcome.set_result(_download(url, timeout))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=download, daemon=True).start()
    try:
        return outcome.result(timeout)
    except HTTPError as error:
        error.close()
        cause = f"the server answered {error.code} {' '.join(str(error.reason).split())}"
        raise InputError(f"{url}: {cause}. Check the address, or save the page.") from error
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        if isinstance(reason, TimeoutError):
            cause = f"timed out after {timeout:g} s. Try again, or download it first."
        else:
            cause = f"cannot be fetched ({' '.join(str(reason).split())}). Check the address."
        raise InputError(f"{url}: {cause}") from error


def _download(url: str, timeout: float) -> tuple[bytes, Message]:
    deadline = time.monotonic() + timeout
    asked = request.Request(quote(url, _UNESCAPED), headers={"User-Agent": "extrait"})
    with _opener().open(asked, timeout=timeout) as response:
        check_bytes(response.length or 0, url)
        content = bytearray()
        while chunk := response.read1(_CHUNK):
            content += chunk
            check_bytes(len(content), url)
            if time.monotonic() > deadline:
                raise TimeoutError
        if response.length:
            raise InputError(f"{url}: the download was cut short. Try again.")
        return bytes(content), response.headers


def _opener() -> request.OpenerDirector:
    """Return an opener for http and https only: the default one follows a redirect to ftp."""
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler({k: v for k, v in request.getproxies().items() if k[:4] == "http"}),
        request.HTTPHandler(),
        request.HTTPSHandler(),
        request.HTTPRedirectHandler(),
        request.HTTPDefaultErrorHandler(),
        request.HTTPErrorProcessor(),
        request.UnknownHandler(),
    ):
        opener.add_handler(handler)
    return opener


def _in_declared_charset(content: bytes, charset: str | None) -> bytes:
    """Return the text as UTF-8 with a byte-order mark, which leaves no doubt of its encoding."""
    # Browsers read this label as Windows-1252, so servers rely on that.
    codec = "cp1252" if charset in ("iso-8859-1", "latin1") else charset
    try:
        return content.decode(codec).lstrip("\ufeff").encode("utf-8-sig") if codec else content
    except (LookupError, UnicodeError):
        return content
