"""The same job on `dask.distributed`. Workers read and write; no text crosses the scheduler."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any

from extrait import __version__
from extrait.bulk.folder import Folder
from extrait.bulk.job import Job, PinnedModel
from extrait.bulk.shards import Advance, Share, make_shards
from extrait.bulk.sources import Source
from extrait.bulk.summarizing import model_pool
from extrait.bulk.workers import WorkerPool
from extrait.errors import ExtraitError, OptionError, needing

# A compressed file cannot be entered midway, so each share of a source reads all of it. Past this
# many shares, that reading would be most of the work.
_MOST_SHARES = 32
# With more than one, a thread that is done, or new, can take over from a slow one.
_SHARES_A_THREAD = 2
_RECORDS_AN_EVENT = 100

# A Dask worker keeps its processes, with the model loaded, from one task to the next.
_pools: dict[PinnedModel, WorkerPool] = {}
_tasks_using = Counter[PinnedModel]()
_pool_lock = Lock()


@contextmanager
def connect(address: str) -> Iterator[Any]:
    with needing("--scheduler", "cluster"):
        from distributed import Client
    try:
        client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise OptionError(f"{address}: no Dask scheduler answers there ({error}).") from error
    with client:
        yield client


def run_on_cluster(
    client: Any,
    sources: Sequence[Source],
    job: Job,
    folder: Folder,
    timeout: float,
    advance: Advance,
) -> None:
    from distributed import KilledWorker, as_completed

    try:
        client.wait_for_workers(1)
        client.subscribe_topic(folder.staging.name, lambda event: advance(*event[1]))
        futures = [
            client.submit(_make_share, share, job, folder, timeout, __version__, pure=False)
            for share in _shares(sources, sum(client.nthreads().values()))
        ]
        for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            future.result()
    except (KilledWorker, CancelledError, OSError) as error:
        raise ExtraitError(
            f"the cluster gave up ({type(error).__name__}). Run the command again to go on."
        ) from error
    with suppress(OSError):  # the results are whole, whatever becomes of the cluster now
        client.run(_release_model, on_error="ignore")


def _shares(sources: Sequence[Source], threads: int) -> list[Share]:
    """Share each source among as many threads as its size deserves."""
    total = sum(source.size for source in sources) or 1
    shares = []
    for source in sources:
        step = min(
            max(math.ceil(_SHARES_A_THREAD * threads * source.size / total), 1), _MOST_SHARES
        )
        shares += [Share(source, first, step) for first in range(step)]
    return shares


def _make_share(share: Share, job: Job, folder: Folder, timeout: float, version: str) -> None:
    """Run in a Dask worker, which summarizes in processes of its own so as to outlive them."""
    from distributed import get_worker

    if version != __version__:
        raise ExtraitError(f"a worker has extrait {__version__}. Install {version} on all.")
    folder.check_run()
    worker: Any = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    untold: Counter[str] = Counter()

    def advance(records: int, failed: int) -> None:
        # Dask does not stop a task that is under way when its client has gone.
        if task.state == "cancelled":
            raise ExtraitError("the run was stopped.")
        untold.update(records=records, failed=failed)
        if untold["records"] >= _RECORDS_AN_EVENT:
            worker.log_event(folder.staging.name, [untold.pop("records"), untold.pop("failed")])

    with _pool_lock:
        if job.model not in _pools:
            _pools[job.model] = model_pool(job.model, worker.state.nthreads)
        _tasks_using[job.model] += 1
    try:
        make_shards([share], job, folder, _pools[job.model], 1, timeout, advance)
    finally:
        with _pool_lock:
            _tasks_using[job.model] -= 1


def _release_model() -> None:
    """End the processes that no task is using: another job may be under way."""
    with _pool_lock:
        for model in [each for each in _pools if not _tasks_using[each]]:
            _pools.pop(model).close()
