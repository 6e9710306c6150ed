"""The queue between requests and the worker processes, and the limits that keep it short."""

import asyncio
import logging
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Self

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from extrait.bulk.workers import WorkerCrashError, WorkerPool, WorkerTimeoutError
from extrait.cores import usable_cores
from extrait.errors import ExtraitError
from extrait.server.answers import Answer, Answerer, Job
from extrait.server.schema import MAX_REQUEST_BYTES

# A queue of the largest requests must not fill the memory.
_MOST_BYTES_HELD = 10 * MAX_REQUEST_BYTES
# By default. With one, a slow file would block the rest; and each holds every model in memory.
_FEWEST_WORKERS, _MOST_WORKERS = 2, 8
_log = logging.getLogger(__name__)


class Dispatcher:
    """Up to `workers` requests are worked on, and `queue` more may wait or be on their way in.

    Each of a request's upload, wait and work may take `timeout` seconds.
    """

    def __init__(
        self, models: Mapping[str, str], workers: int | None, queue: int, timeout: float
    ) -> None:
        workers = workers or min(max(usable_cores(), _FEWEST_WORKERS), _MOST_WORKERS)
        self.model_names = list(models)
        self._pool = WorkerPool(partial(Answerer, models), workers)
        self._threads = ThreadPoolExecutor(workers)
        self._timeout = timeout
        # Only the event loop changes these.
        self._free_places, self._free_bytes = workers + queue, _MOST_BYTES_HELD

    def __enter__(self) -> Self:
        self._pool.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)

    async def answer(self, action: str, request: Request) -> Response:
        if request.scope["query_string"]:
            raise HTTPException(422, "the URL takes no options. Put them in the body.")
        _check_size(int(request.headers.get("content-length", 0)))
        if not self._free_places:
            raise _overloaded()
        body = bytearray()
        self._free_places -= 1
        try:
            await self._receive(request, body)
            job = Job(action, request.headers.get("content-type", ""), body)
            answer = await asyncio.wrap_future(
                self._threads.submit(self._work, job, time.monotonic())
            )
        finally:
            self._free_places += 1
            self._free_bytes += len(body)
        if answer.fault:
            _log.error("a request failed:\n%s", answer.fault)
        return Response(answer.content, answer.status, media_type="application/json")

    async def _receive(self, request: Request, body: bytearray) -> None:
        try:
            async with asyncio.timeout(self._timeout):
                async for chunk in request.stream():
                    _check_size(len(body) + len(chunk))
                    if len(chunk) > self._free_bytes:
                        raise _overloaded()
                    self._free_bytes -= len(chunk)
                    body += chunk
        except (TimeoutError, ClientDisconnect):
            cause = f"the request did not arrive within {self._timeout:g} seconds. Send it again."
            raise HTTPException(408, cause, {"Connection": "close"}) from None

    def _work(self, job: Job, queued_at: float) -> Answer:
        if time.monotonic() - queued_at > self._timeout:
            raise _overloaded()
        try:
            answer: Answer = self._pool.call(job, timeout=self._timeout)
        except (WorkerTimeoutError, WorkerCrashError) as error:
            _log.warning("a request was lost: %s", error)
            late = isinstance(error, WorkerTimeoutError)
            way_out = "Send less, or raise --timeout." if late else "Save the file again."
            raise HTTPException(422, f"the input was given up: {error} {way_out}") from None
        except ExtraitError as error:
            _log.error("%s", error)
            raise HTTPException(503, "a worker cannot start. The server's log says why.") from None
        return answer


def _check_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        raise HTTPException(
            413,
            f"past the limit of {MAX_REQUEST_BYTES // 10**6} MB a request. "
            'Split it, or use "extrait summarize".',
        )


def _overloaded() -> HTTPException:
    return HTTPException(503, "the server is busy. Try again in a moment.", {"Retry-After": "1"})
