"""What a batch is asked to do. All of it decides the results, so a rerun must ask the same."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from extrait import __version__
from extrait.bulk.digest import file_digest
from extrait.errors import ModelError
from extrait.models.folder import CONFIG, WEIGHTS
from extrait.models.locating import DEFAULT, locate_model
from extrait.reading.corpus import Fields
from extrait.scoring.methods import METHODS
from extrait.selection.summary import Request

RECORDS_A_SHARD = 1000


@dataclass(frozen=True)
class PinnedModel:
    """A name under which any worker finds a model, and the proof that it found the same one."""

    name: str
    fingerprint: str


@dataclass(frozen=True)
class Job:
    model: PinnedModel
    request: Request = field(default_factory=Request)
    fields: Fields = field(default_factory=Fields)
    keep: tuple[str, ...] = ()
    """The fields that are copied from each record to its result."""
    use_queries: bool = True
    """Whether a record's own query counts, where the request has none."""
    format: str = "jsonl"
    shard_size: int = RECORDS_A_SHARD

    def settings(self) -> dict[str, Any]:
        return {
            "extrait": __version__,
            "model": self.model.name,
            "model_fingerprint": self.model.fingerprint,
            **vars(self.request.length),
            "selection": self.request.selection,
            "query": self.request.query,
            "no_query": not self.use_queries,
            "language": self.fields.language,
            "text_field": self.fields.text,
            "id_field": self.fields.id,
            "keep": list(self.keep),
            "format": self.format,
            "shard_size": self.shard_size,
        }


def pin_model(name: str) -> PinnedModel:
    if name in METHODS:
        return PinnedModel(name, name)
    folder = locate_model(name)
    try:
        fingerprint = file_digest(folder / CONFIG, folder / WEIGHTS)
    except OSError as error:
        raise ModelError(
            f"{folder}: not a model folder ({Path(error.filename).name}: {error.strerror})."
        ) from error
    is_path = name != DEFAULT and folder == Path(name).expanduser()
    return PinnedModel(os.fspath(folder.resolve()) if is_path else name, fingerprint)
