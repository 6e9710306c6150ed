import json
import os
import signal
from contextlib import suppress
from itertools import count

import pytest

from extrait import OutputError
from extrait.bulk.folder import claim_folder


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_run_leaves_no_worker_and_resumes(batch, refused, stop, status):
    batch.write(50, WAIT=[25], RAISE=[3, 26])
    process = batch.start(*batch.arguments("--shard-size", 10, "--workers", 2))
    # The shards after the one that waits are not held up by it.
    batch.wait_until(lambda: len(batch.parts()) == 4)
    assert "another run" in refused(*batch.arguments("--shard-size", 10, "--overwrite"))
    process.send_signal(stop)
    assert process.wait(120) == status
    batch.wait_for_workers_to_end()
    assert not (batch.output / "report.json").exists()
    written = {part: part.stat().st_mtime_ns for part in batch.parts()}

    batch.open_gate()
    batch.run("--shard-size", 10, "--workers", 1)
    assert batch.ids() == [n for n in range(50) if n not in (3, 26)]
    assert batch.ids("errors") == [3, 26]
    assert written == {part: part.stat().st_mtime_ns for part in written}
    report = json.loads((batch.output / "report.json").read_text())
    assert report == {"records": 50, "summarized": 48, "failed": 2}


def test_an_input_that_changes_midway_stops_the_run(batch):
    batch.write(50, WAIT=[0])
    process = batch.start(*batch.arguments("--shard-size", 1, "--workers", 1))
    batch.wait_until(lambda: batch.workers("waiting"))
    with batch.corpus.open("a") as file:
        file.write('{"text": "One more."}\n')
    batch.open_gate()
    assert process.wait(120) == 1
    assert len(batch.ids()) < 50


def claim(path, overwrite=False):
    settings = {"model_fingerprint": "lead", "format": "jsonl", "inputs": {}}
    return claim_folder(path, settings, overwrite=overwrite, retry_failed=False)


def contents(path):
    return sorted(part.read_bytes() for part in path.rglob("part-*"))


class Killed(BaseException):
    pass


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_record_is_a_result_or_an_error_wherever_a_run_dies(tmp_path, monkeypatch, overwrite):
    """Record a fails in the run that dies and not in the next, as after a timeout."""

    def dying(function):
        def call(*arguments, **options):
            if next(steps) >= last_step:
                raise Killed
            return function(*arguments, **options)

        return call

    for last_step in count():
        path, steps = tmp_path / str(last_step), count()
        if overwrite:
            with claim(path) as folder:
                folder.publish(0, 0, b"b", b"a")
        with monkeypatch.context() as patch, suppress(Killed):
            for name in ("replace", "rename", "unlink", "mkdir", "rmdir"):
                patch.setattr(os, name, dying(getattr(os, name)))
            with claim(path, overwrite) as folder:
                folder.publish(0, 0, b"b", b"a")
        with claim(path) as folder:
            folder.publish(0, 0, b"ab", b"")
        assert contents(path) in ([b"ab"], [b"a", b"b"])
        if next(steps) <= last_step:
            break
    assert last_step > 5


def test_a_worker_of_an_earlier_run_can_publish_nothing(tmp_path):
    with claim(tmp_path) as earlier:
        pass
    earlier.staging.mkdir()  # as a killed run leaves it
    with claim(tmp_path), pytest.raises(OutputError):
        earlier.publish(0, 0, b"late", b"")
    assert contents(tmp_path) == []
