"""From sources to published shards: cut, summarize in small pieces, and put back in order.

Where a source is cut depends on the source and the job alone, so that any run, with any number of
workers, agrees on what each shard holds.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from extrait.bulk.entries import Entry, read_entries
from extrait.bulk.folder import Folder
from extrait.bulk.formats import json_lines, kept_name, parquet
from extrait.bulk.job import Job
from extrait.bulk.sources import Source
from extrait.bulk.summarizing import Task, outcomes
from extrait.bulk.workers import WorkerPool
from extrait.errors import InputError

# Bounds what a kill can undo, where documents are long.
_MOST_SHARD_SIZE = 32_000_000
# A piece is large enough to spread the cost of a call, and small enough that a few long documents
# still keep every core busy.
_PIECE_SIZE, _PIECE_RECORDS = 200_000, 128
# Enough are read ahead to keep the workers busy while a part is written.
_PIECES_A_WORKER = 4

Advance = Callable[[int, int], None]
"""Is told of more records done, and of how many of those failed."""


@dataclass(frozen=True)
class Share:
    """One of every `step` shards of a source."""

    source: Source
    first: int = 0
    step: int = 1


@dataclass(frozen=True)
class _Piece:
    source: Source
    shard: int
    number: int
    entries: list[Entry]
    ends_shard: bool


@dataclass(frozen=True)
class _Done:
    source: Source
    shard: int
    number: int
    ends_shard: bool
    results: list[dict[str, Any]]
    failures: list[dict[str, Any]]


def make_shards(
    shares: Iterable[Share],
    job: Job,
    folder: Folder,
    pool: WorkerPool,
    workers: int,
    timeout: float,
    advance: Advance,
) -> None:
    """Publish the shards that the folder lacks. Memory does not grow with the sources."""
    pieces = (piece for share in shares for piece in _pieces(share, job, folder))
    # A shard waits for its own pieces only, so that a record that hangs holds up no other shard.
    unfinished: dict[tuple[int, int], list[_Done]] = defaultdict(list)
    for done in _as_finished(partial(_summarize, job, pool, timeout), pieces, workers):
        key = done.source.number, done.shard
        insort(unfinished[key], done, key=lambda each: each.number)
        last = unfinished[key][-1]
        if last.ends_shard and len(unfinished[key]) == last.number + 1:
            _publish(unfinished.pop(key), job, folder)
        advance(len(done.results) + len(done.failures), len(done.failures))


def _publish(pieces: list[_Done], job: Job, folder: Folder) -> None:
    source, shard = pieces[0].source, pieces[0].shard
    results = [row for piece in pieces for row in piece.results]
    if job.format == "parquet":
        content = parquet(results, job.keep, Path(source.files[0].path))
    else:
        content = json_lines(results)
    failures = json_lines(row for piece in pieces for row in piece.failures)
    folder.publish(source.number, shard, content, failures)


def _pieces(share: Share, job: Job, folder: Folder) -> Iterator[_Piece]:
    source, shards, records = share.source, 0, 0
    entries = read_entries(source, job)
    for entry in entries:
        is_wanted = shards % share.step == share.first and not folder.has(source.number, shards)
        piece: list[Entry] = []
        piece_size, numbers, start = 0, count(), records
        for each in _shard(entry, entries, job.shard_size):
            records += 1
            if is_wanted:
                if piece_size >= _PIECE_SIZE or len(piece) >= _PIECE_RECORDS:
                    yield _Piece(source, shards, next(numbers), piece, ends_shard=False)
                    piece, piece_size = [], 0
                piece.append(each)
                piece_size += each.size
        if is_wanted:
            for file in source.files if source.holds_rows else source.files[start:records]:
                if file.has_changed():
                    raise InputError(f"{file.path}: changed during the run, which has stopped.")
            yield _Piece(source, shards, next(numbers), piece, ends_shard=True)
        shards += 1
    folder.note_size(source.number, shards, records)


def _shard(first: Entry, rest: Iterator[Entry], most_records: int) -> Iterator[Entry]:
    entry: Entry | None = first
    records = size = 0
    while entry:
        yield entry
        records, size = records + 1, size + entry.size
        entry = next(rest, None) if records < most_records and size < _MOST_SHARD_SIZE else None


def _summarize(job: Job, pool: WorkerPool, timeout: float, piece: _Piece) -> _Done:
    tasks = [entry.task for entry in piece.entries if isinstance(entry.task, Task)]
    found = iter(outcomes(pool, tasks, job.request, timeout))
    done = _Done(piece.source, piece.shard, piece.number, piece.ends_shard, [], [])
    for entry in piece.entries:
        outcome = next(found) if isinstance(entry.task, Task) else str(entry.task)
        row = {"id": entry.id, **{kept_name(name): each for name, each in entry.kept.items()}}
        if isinstance(outcome, str):
            done.failures.append(row | {"place": entry.place, "error": outcome})
        else:
            done.results.append(row | outcome)
    return done


def _as_finished(
    work: Callable[[_Piece], _Done], pieces: Iterable[_Piece], workers: int
) -> Iterator[_Done]:
    """Unlike `Executor.map`, read only a little ahead. Each thread waits on a worker."""
    running: set[Future[_Done]] = set()
    threads = ThreadPoolExecutor(workers)
    try:
        for piece in pieces:
            running.add(threads.submit(work, piece))
            if len(running) >= _PIECES_A_WORKER * workers:
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in finished)
        yield from (future.result() for future in as_completed(running))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
