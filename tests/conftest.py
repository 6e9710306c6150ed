import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora, treebanks and real documents, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the shared folder beside the checkout")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def article(examples):
    return (examples / "harbour.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def run():
    """Run the command as a user would, and return the finished process."""

    def run_command(*arguments, stdin=b"", env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "extrait", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            cwd=cwd,
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run_command


@pytest.fixture(scope="session")
def refused(run):
    """Run a command that must fail cleanly, and return its one line of error."""

    def run_refused(*arguments, **options):
        done = run(*arguments, **options)
        assert done.returncode != 0
        assert done.stdout == ""
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    return run_refused
