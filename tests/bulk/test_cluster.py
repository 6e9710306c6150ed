import json

import psutil
from distributed import Client


def start_cluster(batch):
    """Start a scheduler and two workers as a user would, and return its address."""
    file = batch.hooks / "scheduler.json"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    options = (*local, "--scheduler-file", file)
    batch.start(*options, "--port", 0, module="distributed.cli.dask_scheduler")
    for _ in range(2):
        batch.start(*options, "--nthreads", 1, "--no-nanny", module="distributed.cli.dask_worker")
    with Client(scheduler_file=str(file), timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
    return json.loads(file.read_text())["address"]


def test_a_job_outlives_a_killed_client_a_killed_worker_and_a_crash(batch):
    options = ("--scheduler", start_cluster(batch), "--shard-size", 10)
    batch.write(200, WAIT=range(80, 200), CRASH=[195])
    killed = batch.start(*batch.arguments(*options))
    batch.wait_until(lambda: len(batch.workers("waiting")) == 2)
    killed.kill()
    killed.wait()
    [first_run] = batch.output.glob(".extrait/run-*")
    resumed = batch.start(*batch.arguments(*options))
    batch.wait_until(lambda: not first_run.exists())
    assert 0 < len(batch.ids()) <= 80
    psutil.Process(batch.workers("waiting")[0]).parent().kill()
    batch.open_gate()

    assert resumed.wait(120) == 3
    assert batch.ids() == [n for n in range(200) if n != 195]
    assert [row["summary"].split()[1] for row in batch.rows()] == list(map(str, batch.ids()))
    assert batch.ids("errors") == [195]
    # Each worker loaded the model once, and one did again after each crash: that of the piece,
    # then two of the record alone. The last of those may have had nothing left to load it for.
    assert len(batch.workers("started")) <= 2 + 3
    batch.wait_for_workers_to_end()
