"""Setting up a run that may be resumed, in one process or several, and clearing up after it."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from accelerate import Accelerator
from rich.progress import Progress

from extrait import __version__
from extrait.errors import OutputError
from extrait.files import make_folder, write_atomically

_WORK = ".training"


@dataclass(frozen=True)
class Workshop:
    accelerator: Accelerator
    progress: Progress
    work: Path
    """A folder that lasts until the run ends."""
    cache: Path
    """A folder for what later runs may use again."""


@contextmanager
def open_workshop(
    output: Path,
    run: str,
    accelerator: Accelerator,
    progress: Progress,
    *,
    cache: Path | None = None,
    overwrite: bool = False,
) -> Iterator[Workshop]:
    """Claim `output` for the run with this fingerprint. Its work stays there unless it finishes."""
    work = output / _WORK
    with accelerator.main_process_first():
        if accelerator.is_main_process:
            if cache:
                make_folder(cache)
            _claim(output, run, overwrite=overwrite)
    yield Workshop(accelerator, progress, work, cache or work)
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        shutil.rmtree(work)


def is_unfinished(output: Path) -> bool:
    return (output / _WORK).exists()


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps([__version__, *parts]).encode()).hexdigest()[:32]


def _claim(output: Path, run: str, *, overwrite: bool) -> None:
    work = output / _WORK
    marker = work / "run"
    if output.exists() and not output.is_dir():
        raise OutputError(f"{output}: is a file. Name a folder for the model.")
    if overwrite:
        shutil.rmtree(work, ignore_errors=True)
    elif marker.exists():
        if marker.read_text() != run:
            raise OutputError(
                f"{output}: holds an unfinished run with other data or settings. "
                "Run that command again to resume it, or pass --overwrite."
            )
    elif output.exists() and any(child != work for child in output.iterdir()):
        raise OutputError(f"{output}: is not empty. Choose another folder, or pass --overwrite.")
    make_folder(output)
    make_folder(work)
    write_atomically(marker, run.encode())
