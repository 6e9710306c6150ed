"""Bytes to text."""

from extrait.errors import InputError


def decode(content: bytes, source: str) -> str:
    import chardet

    # Over all the bytes: a file's first accent may come late.
    found = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)
    if found["encoding"] is None:
        raise InputError(f"{source}: not text in any known encoding.")
    return content.decode(found["encoding"], errors="replace")
