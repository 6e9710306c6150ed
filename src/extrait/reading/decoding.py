"""Bytes to text."""

from extrait.errors import InputError


def decode(content: bytes, source: str) -> str:
    # Over all the bytes: a file's first accent may come late.
    return content.decode(detect_encoding(content, source), errors="replace")


def detect_encoding(content: bytes, source: str, *, whole: bool = True) -> str:
    """Name the encoding of `content`, which is only the start of the file unless `whole`."""
    import chardet

    # A byte left unread tells chardet that the last character may have been cut.
    examined = len(content) + 1 if whole else len(content) - 1
    encoding = chardet.detect(content, max_bytes=examined, prefer_superset=False)["encoding"]
    if encoding is None:
        raise InputError(f"{source}: not text in any known encoding.")
    return "utf-8" if encoding == "ascii" else encoding
