import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """Start `extrait serve` on a free port of loopback, with workers that can be made to fail."""

    @contextmanager
    def started(*options):
        folder = tmp_path_factory.mktemp("server")
        shutil.copy(Path(__file__).parent.parent / "faults.py", folder / "sitecustomize.py")
        command = [sys.executable, "-m", "extrait", "serve", "--port", "0", *map(str, options)]
        env = os.environ | {"PYTHONPATH": str(folder), "TMPDIR": str(folder)}
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as process:
            url = re.search(r"http://\S+", process.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.folder, client.url = folder, url
                try:
                    yield client
                finally:
                    process.terminate()
                    client.log = process.stderr.read()

    return started


@pytest.fixture(scope="module")
def server(serving):
    with serving("-m", "default", "-m", "lead") as client:
        yield client
