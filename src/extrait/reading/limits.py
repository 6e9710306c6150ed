"""The largest inputs that are accepted."""

from extrait.errors import InputError

MAX_CHARACTERS = 50_000_000
MAX_BYTES = 200_000_000


def check_characters(count: int, source: str | None) -> None:
    if count > MAX_CHARACTERS:
        raise InputError(
            f"{source or 'text'}: past the limit of {MAX_CHARACTERS // 10**6} million characters "
            "a document. Split it."
        )


def check_bytes(count: int, source: str) -> None:
    if count > MAX_BYTES:
        raise InputError(f"{source}: past the limit of {MAX_BYTES // 10**6} MB a file. Split it.")
