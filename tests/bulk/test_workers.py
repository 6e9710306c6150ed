import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

from extrait import ModelError, load
from extrait.bulk.workers import WorkerCrashError, WorkerPool, WorkerTimeoutError

# Its workers evaluate the expression that they are sent.
EVALUATOR = partial(partial, eval)
PID = "__import__('os').getpid()"


def test_a_process_serves_on_after_an_exception_and_may_print():
    with WorkerPool(EVALUATOR, 1) as pool:
        pid = pool.call(PID, timeout=60)
        with pytest.raises(ZeroDivisionError):
            pool.call("print('noise', flush=True) or 1 / 0", timeout=60)
        assert pool.call(PID, timeout=60) == pid != os.getpid()
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    ("expression", "timeout", "error", "message"),
    [
        ("__import__('time').sleep(600)", 0.2, WorkerTimeoutError, "more than 0.2 seconds"),
        (f"__import__('os').kill({PID}, 9)", 60, WorkerCrashError, "Killed"),
        ("__import__('os')._exit(7)", 60, WorkerCrashError, "exit status 7"),
    ],
)
def test_a_hang_or_a_crash_costs_one_call(expression, timeout, error, message):
    with WorkerPool(EVALUATOR, 1) as pool:
        with pytest.raises(error, match=message):
            pool.call(expression, timeout=timeout)
        assert pool.call("6 * 7", timeout=60) == 42


def test_a_failure_to_set_up_is_raised_as_it_is():
    with WorkerPool(partial(load, "absent"), 1) as pool, pytest.raises(ModelError, match="absent"):
        pool.start()


def test_a_busy_worker_ends_with_its_killed_parent():
    work = f"print({PID}, flush=True) or __import__('time').sleep(600)"
    script = (
        "from functools import partial; from extrait.bulk.workers import WorkerPool; "
        f"WorkerPool(partial(partial, eval), 1).call({work!r}, timeout=600)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert psutil.Process(int(parent.stderr.readline())).ppid() == parent.pid
        parent.send_signal(signal.SIGKILL)
        # The worker holds the other end of this pipe for as long as it lives.
        assert parent.communicate(timeout=60)[1] == b""
