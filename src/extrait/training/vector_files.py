"""Word vectors from GloVe, word2vec and fastText text files, zipped or not."""

import io
import zipfile
from collections.abc import Container, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from extrait.arrays import FloatArray
from extrait.errors import InputError
from extrait.reading.corpus.lines import read_lines


def read_vectors(
    path: Path, size: int, wanted: Container[str] | None, first: int
) -> dict[str, FloatArray]:
    """Return the vectors of the wanted words and of the file's `first`, which are the commonest.

    Words are lower-cased; of several spellings, the first in the file counts.
    """
    vectors: dict[str, FloatArray] = {}
    lines = ((number, line) for number, line in enumerate(_lines(path, size), 1) if line.strip())
    head = next(lines, None)
    if head is None:
        raise InputError(f"{path}: no word vectors in it.")
    if (found := _size(head[1])) != size:
        raise InputError(
            f"{path}: its vectors are {found} wide, not {size}. Set vectors.size={found}."
        )
    for number, line in lines if _is_header(head[1]) else chain([head], lines):
        word, is_past_first = line.split(None, 1)[0].lower(), len(vectors) >= first
        if is_past_first and wanted is None:
            break
        if word in vectors or (is_past_first and word not in (wanted or ())):
            continue
        # GloVe has a few words with spaces in them, which no token can be.
        entry, *values = line.rsplit(None, size)
        try:
            vector = np.array(values, np.float32)
            if len(vector) != size or not np.isfinite(vector).all():
                raise ValueError
        except ValueError as error:
            raise InputError(f"{path}, line {number}: not a word and {size} numbers.") from error
        if entry.strip().lower() == word:
            vectors[word] = vector
    return vectors


def _is_header(line: str) -> bool:
    """word2vec and fastText open with the number of words and the size."""
    fields = line.split()
    return len(fields) == 2 and all(map(str.isdecimal, fields))


def _size(first_line: str) -> int:
    fields = first_line.split()
    return int(fields[1]) if _is_header(first_line) else len(fields) - 1


def _lines(path: Path, size: int) -> Iterator[str]:
    if path.suffix.lower() != ".zip":
        yield from read_lines(path)
        return
    try:
        with zipfile.ZipFile(path) as archive:

            def opened(name: str) -> io.TextIOWrapper:
                return io.TextIOWrapper(archive.open(name), "utf-8-sig", errors="replace")

            names = [name for name in archive.namelist() if name.lower().endswith((".txt", ".vec"))]
            # GloVe's archive holds a file for each size.
            fitting = [name for name in names if _size(opened(name).readline()) == size]
            for name in (fitting or names)[:1]:
                yield from opened(name)
    except (OSError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: cannot be read as a zip file ({error}).") from error
