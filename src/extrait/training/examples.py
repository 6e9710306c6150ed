"""Prepared examples on disk, so that a corpus need not fit in memory nor be prepared twice."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy

from extrait.arrays import Arrays, IntArray
from extrait.files import atomic_writer


class Examples:
    """One file: each example as safetensors bytes, then (end, length) for each, then the count."""

    def __init__(self, path: Path) -> None:
        self._path = path
        size = path.stat().st_size
        count = int(np.fromfile(path, "<i8", offset=size - 8)[0])
        index = np.fromfile(path, "<i8", 2 * count, offset=size - 8 - 16 * count).reshape(-1, 2)
        self._bounds = [0, *index[:, 0].tolist()]
        self.lengths = index[:, 1]
        """Each example's "length", by which batches are made."""

    @classmethod
    def write(cls, path: Path, examples: Iterable[Arrays]) -> "Examples":
        index = []
        with atomic_writer(path) as file:
            for example in examples:
                contiguous = {name: np.ascontiguousarray(each) for name, each in example.items()}
                file.write(safetensors.numpy.save(contiguous))
                index += [file.tell(), example["length"].item()]
            file.write(np.array([*index, len(index) // 2], "<i8").tobytes())
        return cls(path)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, place: int) -> Arrays:
        start, end = self._bounds[place], self._bounds[place + 1]
        with self._path.open("rb") as file:
            file.seek(start)
            return safetensors.numpy.load(file.read(end - start))


def every_example(corpora: Sequence[Examples]) -> Iterator[Arrays]:
    return (corpus[place] for corpus in corpora for place in range(len(corpus)))


def pack(texts: list[str]) -> IntArray:
    return np.frombuffer(json.dumps(texts).encode(), np.uint8)


def unpack(packed: IntArray) -> list[str]:
    texts: list[str] = json.loads(packed.tobytes())
    return texts
