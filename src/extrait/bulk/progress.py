"""A batch's progress on standard error. A stream has no known end, so it counts up."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from extrait.bulk.shards import Advance
from extrait.render.progress import progress_bars

_SECONDS_A_LOG_LINE = 10


@contextmanager
def batch_progress(*, quiet: bool) -> Iterator[Advance]:
    """Keep one line up to date on a terminal; elsewhere, print one now and then."""
    start = last_line = time.monotonic()
    done = failed = 0

    def advance(records: int, failures: int) -> None:
        nonlocal done, failed, last_line
        done, failed, now = done + records, failed + failures, time.monotonic()
        rate = f"{done / max(now - start, 1):,.0f} a second, {failed:,} failed"
        bars.update(bar, completed=done, description=rate)
        if bars.disable and now - last_line >= _SECONDS_A_LOG_LINE:
            last_line = now
            bars.console.print(f"{done:,} records in this run, {rate}")

    with progress_bars(quiet=quiet) as bars:
        bar = bars.add_task("Starting", total=None)
        yield advance
