"""Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extrait.errors import InputError, needing

_ROWS_AT_ONCE = 256
# Without a buffer, each group of rows is read whole, and it may be the whole file.
_BUFFER_BYTES = 1 << 20


def parquet_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    with needing(f"{path}: Parquet", "cluster"):
        import pyarrow
        import pyarrow.parquet
    try:
        file = pyarrow.parquet.ParquetFile(path, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        batches = file.iter_batches(_ROWS_AT_ONCE, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield f"{path}, row {number}", row
    except (OSError, UnicodeError, pyarrow.ArrowException) as error:
        raise InputError(f"{path}: not a whole Parquet file.") from error
