"""Fingerprints of files."""

import hashlib
from pathlib import Path

_BYTES_AT_ONCE = 1 << 20


def file_digest(*paths: Path) -> str:
    """Return the SHA-256 of the files, put end to end."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            while content := file.read(_BYTES_AT_ONCE):
                digest.update(content)
    return f"sha256:{digest.hexdigest()}"
