"""Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extrait.errors import InputError, MissingExtraError

_ROWS_AT_ONCE = 256


def parquet_rows(path: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise MissingExtraError(f"{path}: Parquet", "cluster") from error
    try:
        batches = pyarrow.parquet.ParquetFile(path).iter_batches(_ROWS_AT_ONCE)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield f"{path}, row {number}", row
    except (OSError, pyarrow.ArrowException) as error:
        raise InputError(f"{path}: not a whole Parquet file.") from error
