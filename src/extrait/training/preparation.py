"""Turning a corpus into examples: once, and on every core."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread

from extrait.arrays import Arrays
from extrait.cores import usable_cores
from extrait.document import Document
from extrait.reading.assembly import from_text
from extrait.reading.corpus import Record

Prepare = Callable[[Document, str], Arrays]

# Fewer documents are done before other processes would have started.
_FEWEST_FOR_WORKERS = 250
_RECORDS_A_TASK, _TASKS_AHEAD = 16, 8
# What an augmented copy learns from: each model's labels for sentences.
_OF_THE_ORIGINAL = ("labels", "sentence_labels", "is_copied", "extracts", "rewards")


def prepared(
    records: Iterable[Record], count: int, prepare: Prepare, workers: int | None
) -> Iterator[Arrays]:
    """Yield each record's example in order, holding only a few in memory."""
    workers = workers or (usable_cores() if count >= _FEWEST_FOR_WORKERS else 1)
    work = partial(_example, prepare)
    if workers == 1:
        yield from map(work, records)
        return
    remaining = iter(records)
    with ProcessPoolExecutor(workers, get_context("spawn"), initializer=_end_with_parent) as pool:
        earlier: Iterable[Arrays] = ()
        while some := list(islice(remaining, workers * _TASKS_AHEAD * _RECORDS_A_TASK)):
            started = pool.map(work, some, chunksize=_RECORDS_A_TASK)
            yield from earlier
            earlier = started
        yield from earlier


def _example(prepare: Prepare, record: Record) -> Arrays:
    document, reference = record.document(), record.references[0]
    example = prepare(document, reference)
    if record.original:
        original = from_text(record.original, document.language)
        if len(original.spans) == len(document.spans):
            own = prepare(original, reference)
            example |= {name: own[name] for name in _OF_THE_ORIGINAL if name in own}
    return example


def _end_with_parent() -> None:
    """A pool's workers would outlive a run that is killed."""

    def watch() -> None:
        parent = parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    Thread(target=watch, daemon=True).start()
