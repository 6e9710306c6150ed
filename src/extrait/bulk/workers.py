"""A pool of processes that may hang or crash, at the cost of one call and no more.

They are plain subprocesses. `multiprocessing` cannot stop one call of a pool, imports the caller's
script again, and may not be used within a Dask worker.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import LifoQueue, SimpleQueue
from threading import Event, Lock, Thread, Timer
from typing import Any, BinaryIO, Self

from extrait.errors import ExtraitError

Setup = Callable[[], Callable[..., Any]]

# Ctrl-C reaches the whole group of processes, and is the parent's to deal with.
_PROGRAM = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    f"from {__name__} import _serve; _serve()"
)
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)
# How long past its timeout a call may run when no parent is left to stop it.
_GRACE_SECONDS = 5


class WorkerLostError(ExtraitError):
    """A call ended with its process. The pool starts another for the next call."""


class WorkerTimeoutError(WorkerLostError):
    """A call took too long."""


class WorkerCrashError(WorkerLostError):
    """A process died during a call."""


class WorkerPool:
    """Up to `size` processes of one thread each, for any number of threads to call.

    Each process runs `setup()` once, and then answers calls with the function that it returned.
    `setup`, arguments and results are pickled. No process outlives the pool or its owner.
    """

    def __init__(self, setup: Setup, size: int) -> None:
        self._workers = [_Worker(setup) for _ in range(size)]
        # Last in, first out: a process starts only when all those before it are busy.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._close = weakref.finalize(self, _close_all, self._workers)

    def start(self) -> None:
        """Start every process before the first call, and raise what `setup` raises."""
        for worker in self._workers:
            worker.start()

    def call(self, *arguments: Any, timeout: float) -> Any:
        """Wait for a free process, and return or raise what the function does there.

        `timeout` is in seconds, and counts neither that wait nor `setup`.
        """
        worker = self._idle.get()
        try:
            return worker.call(arguments, timeout)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        """End every process now. Calls under way fail."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Worker:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = Lock()

    def start(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        with suppress(WorkerCrashError):  # once, it may have been killed from outside
            return self._launch()
        try:
            return self._launch()
        except WorkerCrashError as error:
            raise ExtraitError(f"a worker cannot start: {error}") from error

    def call(self, arguments: tuple[Any, ...], timeout: float) -> Any:
        process, late = self.start(), Event()

        def stop() -> None:
            late.set()
            process.kill()

        timer = Timer(timeout, stop)
        timer.daemon = True
        timer.start()
        try:
            return _exchange(process, (arguments, timeout))
        except WorkerCrashError:
            if late.is_set():
                raise WorkerTimeoutError(f"took more than {timeout:g} seconds.") from None
            raise
        finally:
            timer.cancel()
            timer.join()
            if late.is_set():
                _end(process)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._process:
            _end(self._process)

    def _launch(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._process:
                _end(self._process)
            if self._closed:
                raise ExtraitError("the workers have been stopped.")
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        try:
            _exchange(process, self._setup)
        except BaseException:
            _end(process)
            raise
        return process


def _close_all(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.close()


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _exchange(process: subprocess.Popen[bytes], message: object) -> Any:
    assert process.stdin and process.stdout
    # Pickled twice, so that a message that cannot be loaded leaves the pipe in step.
    content = pickle.dumps(pickle.dumps(message))
    try:
        process.stdin.write(content)
        process.stdin.flush()
        answer = pickle.load(process.stdout)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        _end(process)
        status = process.returncode
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        raise WorkerCrashError(f"its process died ({cause}).") from None
    result, raised = pickle.loads(answer)
    if raised:
        raise raised
    return result


def _serve() -> None:
    """Run in the worker. What libraries print goes to standard error, not into the answers."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    messages: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), messages), daemon=True).start()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    function = None
    while True:
        try:
            message, result = pickle.loads(messages.get()), None
            if function is None:
                function = message()
            else:
                arguments, timeout = message
                # This timer works even when a call is stuck in C and no Python thread can run.
                faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True, file=nowhere)
                result = function(*arguments)
            answer = pickle.dumps((result, None))
        except Exception as error:
            answer = _pickled_error(error)
        faulthandler.cancel_dump_traceback_later()
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except OSError:
            os._exit(1)


def _listen(pipe: BinaryIO, messages: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends."""
    try:
        while True:
            messages.put(pickle.load(pipe))
    finally:
        os._exit(1)


def _pickled_error(error: Exception) -> bytes:
    if not isinstance(error, ExtraitError):
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    try:
        answer = pickle.dumps((None, error))
        pickle.loads(answer)
    except Exception:
        return pickle.dumps((None, RuntimeError(f"{type(error).__name__}: {error}")))
    return answer
