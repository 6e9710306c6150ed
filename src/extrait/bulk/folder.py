"""The output folder, and the rules by which every record reaches it exactly once.

A shard is done if and only if its part exists. It is written in the run's own staging folder, and
renamed into place under a lock: its errors first, its part last, and neither if the part is
already there. A new run removes the staging folders of earlier ones, so that a worker which has
outlived its run can publish nothing.
"""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout

from extrait.errors import OutputError
from extrait.files import write_atomically

FORMAT_VERSION = 1
_SETTINGS, _REPORT, _ERRORS, _STATE = "settings.json", "report.json", "errors", ".extrait"
_PARTS = "part-[0-9]*-[0-9]*.*"
_OWN_NAME = re.compile(rf"part-\d.*|{_SETTINGS}|{_REPORT}|{_ERRORS}")
_WAY_OUT = "Choose another --output, or pass --overwrite to start again."


@dataclass(frozen=True)
class Report:
    """The totals of a finished job, over all its runs."""

    records: int
    summarized: int
    failed: int


@dataclass(frozen=True)
class Folder:
    """One run's hold on the folder. Its workers get a copy."""

    path: Path
    format: str
    staging: Path

    def has(self, source: int, shard: int) -> bool:
        return self._part(source, shard).exists()

    def publish(self, source: int, shard: int, results: bytes, failures: bytes) -> None:
        part = self._part(source, shard)
        errors = self.path / _ERRORS / f"{part.stem}.jsonl"
        staged_part = self.stage(results)
        staged_errors = self.stage(failures) if failures else None
        with _writing(self.path), _publishing(self.path):
            self.check_run()
            if part.exists():
                return
            if staged_errors:
                errors.parent.mkdir(exist_ok=True)
                staged_errors.replace(errors)
            else:
                errors.unlink(missing_ok=True)
            staged_part.replace(part)

    def note_size(self, source: int, shards: int, records: int) -> None:
        """Once a source has been read to its end, a later run can tell that it is done."""
        with _writing(self.path):
            self.stage(json.dumps([shards, records]).encode()).replace(self._size(source))

    def finished_records(self, source: int) -> int | None:
        """Return how many records a source has, or None while some are still to do."""
        if not self._size(source).exists():
            return None
        shards, records = json.loads(self._size(source).read_bytes())
        return records if all(self.has(source, shard) for shard in range(shards)) else None

    def finish(self, sources: int) -> Report:
        counts = [self.finished_records(source) for source in range(sources)]
        if None in counts:
            raise OutputError(f"{self.path}: some parts are missing. Run the command again.")
        records = sum(filter(None, counts))
        with _writing(self.path):
            failed = sum(path.read_bytes().count(b"\n") for path in _error_files(self.path))
            report = Report(records, records - failed, failed)
            self.stage(_pretty(asdict(report))).replace(self.path / _REPORT)
        return report

    def check_run(self) -> None:
        if not self.staging.is_dir():
            raise OutputError(
                f"{self.path}: this run's files are not there. Every worker must see the inputs "
                "and the output folder under the same paths, and they must stay in place."
            )

    def stage(self, content: bytes) -> Path:
        self.check_run()
        path = self.staging / uuid4().hex
        write_atomically(path, content)
        return path

    def _part(self, source: int, shard: int) -> Path:
        return self.path / f"part-{source:06}-{shard:06}.{self.format}"

    def _size(self, source: int) -> Path:
        return self.path / _STATE / f"size-{source:06}.json"


def is_result(folder: Path, path: Path) -> bool:
    """Tell a batch's own files, which are no input even if they lie among the inputs."""
    if not str(path).startswith(str(folder)) or folder not in path.parents:
        return False
    return (folder / _STATE).is_dir() and bool(_OWN_NAME.fullmatch(path.parts[len(folder.parts)]))


@contextmanager
def claim_folder(
    path: Path, settings: Mapping[str, Any], *, overwrite: bool, retry_failed: bool
) -> Iterator[Folder]:
    """Hold the folder for one run. The system frees the lock however that run ends."""
    state = path / _STATE
    with _writing(path):
        if path.is_dir() and not state.is_dir() and _stored_settings(path) is None:
            _check_unused(path)
        state.mkdir(parents=True, exist_ok=True)
        running = FileLock(state / "run.lock")
        try:
            running.acquire(timeout=0)
        except Timeout:
            raise OutputError(f"{path}: another run is writing there. Let it end.") from None
    folder = Folder(path, settings["format"], state / f"run-{uuid4().hex}")
    try:
        with _writing(path), _publishing(path):
            _prepare(folder, {"format_version": FORMAT_VERSION, **settings}, overwrite)
            if retry_failed:
                for errors in _error_files(path):
                    (path / f"{errors.stem}.{folder.format}").unlink(missing_ok=True)
        yield folder
    finally:
        if folder.staging.is_dir():
            with _publishing(path):
                shutil.rmtree(folder.staging, ignore_errors=True)
        running.release()


def _prepare(folder: Folder, settings: dict[str, Any], overwrite: bool) -> None:
    path, state = folder.path, folder.path / _STATE
    resuming = not overwrite and any(path.glob(_PARTS))
    if resuming:
        _check_same(path, _stored_settings(path), settings)
    for earlier in list(state.glob("run-*")):
        # Renamed first, so that a worker still writing there cannot keep it alive.
        shutil.rmtree(earlier.rename(state / f"run-{uuid4().hex}"), ignore_errors=True)
    folder.staging.mkdir()
    (path / _REPORT).unlink(missing_ok=True)
    if not resuming:
        # In this order, what a kill leaves is still a true state of the earlier job.
        for stale in (*path.glob(_PARTS), *_error_files(path), *state.glob("size-*")):
            stale.unlink()
        folder.stage(_pretty(settings)).replace(path / _SETTINGS)


def _check_unused(path: Path) -> None:
    for child in path.iterdir():
        if _OWN_NAME.fullmatch(child.name):
            raise OutputError(
                f"{path}: holds {child.name}, which no batch wrote. Choose another --output."
            )


def _stored_settings(path: Path) -> dict[str, Any] | None:
    try:
        stored = json.loads((path / _SETTINGS).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return stored if isinstance(stored, dict) and "model_fingerprint" in stored else None


def _check_same(path: Path, stored: dict[str, Any] | None, wanted: dict[str, Any]) -> None:
    if stored is None:
        raise OutputError(f"{path}: holds results, but no usable {_SETTINGS}. {_WAY_OUT}")
    # A model is known by its fingerprint, wherever it lies.
    for name in (name for name in wanted if name not in ("model", "inputs")):
        if stored.get(name) != wanted[name]:
            was, now = json.dumps(stored.get(name)), json.dumps(wanted[name])
            raise OutputError(
                f"{path}: holds results made with other settings ({name}: {was}, now {now}). "
                + _WAY_OUT
            )
    if change := _input_change(stored.get("inputs", {}), wanted["inputs"]):
        raise OutputError(f"{path}: holds results made from other inputs ({change}). {_WAY_OUT}")


def _input_change(was: dict[str, str], now: dict[str, str]) -> str | None:
    for name in was | now:
        if was.get(name) != now.get(name):
            how = "is new" if name not in was else "has changed" if name in now else "is gone"
            return f"{name} {how}"
    return None if list(was) == list(now) else "they came in another order"


def _error_files(path: Path) -> list[Path]:
    return list((path / _ERRORS).glob(_PARTS))


def _publishing(path: Path) -> FileLock:
    return FileLock(path / _STATE / "publish.lock")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"{path}: cannot be written ({error.strerror}).") from error


def _pretty(content: Mapping[str, Any]) -> bytes:
    return (json.dumps(content, indent=2) + "\n").encode()
