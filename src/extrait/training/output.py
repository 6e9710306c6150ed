"""The output folder of a run: claimed at the start, and holding its work until the end."""

import shutil
from pathlib import Path

from extrait.errors import OutputError
from extrait.files import write_atomically

WORK = ".training"


def claim_output(output: Path, run: str, *, overwrite: bool) -> Path:
    """Return the folder for the work of the run with this fingerprint, new or left unfinished."""
    work = output / WORK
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
    try:
        work.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{output}: cannot be made ({error.strerror}).") from error
    write_atomically(marker, run.encode())
    return work
