import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Batch:
    """A corpus, an output folder, and commands on them, whose workers have `faults.py`."""

    wait_until = staticmethod(wait_until)

    def __init__(self, folder, run):
        self.corpus, self.output, self.hooks = folder / "in.jsonl", folder / "out", folder / "hooks"
        self.hooks.mkdir()
        shutil.copy(Path(__file__).parent.parent / "faults.py", self.hooks / "sitecustomize.py")
        self.env = {"PYTHONPATH": str(self.hooks)}
        self._run, self.started = run, []

    def write(self, count, **codes):
        """Write records whose first sentence names their id. `WAIT=[3]` makes record 3 wait."""
        starts = {number: code for code, numbers in codes.items() for number in numbers}
        records = (
            {"id": n, "text": f"{starts.get(n, 'Barge')} {n} is late. The wharf is shut."}
            for n in range(count)
        )
        self.corpus.write_text("".join(json.dumps(record) + "\n" for record in records))

    def arguments(self, *options):
        return ["batch", self.corpus, "-o", self.output, "-m", "lead", "-n", 1, *options]

    def run(self, *options):
        return self._run(*self.arguments(*options), env=self.env)

    def start(self, *arguments, module="extrait"):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        process = subprocess.Popen(command, env=os.environ | self.env, cwd=self.hooks)
        self.started.append(process)
        return process

    def workers(self, state):
        """Return the ids of the processes that have "started", or are "waiting"."""
        return [int(path.name.split("-")[1]) for path in self.hooks.glob(f"{state}-*")]

    def wait_for_workers_to_end(self):
        def has_ended(pid):
            try:
                return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        wait_until(lambda: all(map(has_ended, self.workers("started"))))

    def open_gate(self):
        (self.hooks / "open").touch()

    def parts(self, within="."):
        return sorted((self.output / within).glob("part-*"))

    def rows(self, within="."):
        lines = (line for part in self.parts(within) for line in part.read_text().splitlines())
        return list(map(json.loads, lines))

    def ids(self, within="."):
        return [row["id"] for row in self.rows(within)]


@pytest.fixture
def batch(tmp_path, run):
    batch = Batch(tmp_path, run)
    yield batch
    for process in batch.started:
        process.kill()
        process.wait()
