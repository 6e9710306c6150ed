"""Bytes to text."""

from extrait.errors import InputError


def decode(content: bytes, source: str) -> str:
    import chardet

    encoding = chardet.detect(content, max_bytes=max(len(content), 1))["encoding"]
    if encoding is None:
        raise InputError(f"{source}: not text in any known encoding.")
    return content.decode(encoding, errors="replace")
