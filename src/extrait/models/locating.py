"""Finding a model's folder from its name, its path or its hub id."""

import os
import re
from pathlib import Path

from extrait.errors import ModelError, needing
from extrait.models.folder import CONFIG, WEIGHTS
from extrait.scoring.methods import METHODS

DEFAULT = "default"
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def locate_model(name: str | os.PathLike[str]) -> Path:
    if name == DEFAULT:
        return Path(__file__).with_name(DEFAULT)
    path = Path(name).expanduser()
    if path.exists():
        return path
    # "runs/mine" is a mistyped path, not a hub id, where there is a folder "runs".
    if isinstance(name, str) and _HUB_ID.fullmatch(name) and not path.parent.exists():
        return _download(name)
    raise ModelError(
        f'no model "{name}". Give a model folder, a hub id, or one of: '
        f"{', '.join([DEFAULT, *METHODS])}."
    )


def _download(hub_id: str) -> Path:
    with needing(f'"{hub_id}" is no folder, and a hub model', "hub"):
        from huggingface_hub import snapshot_download
    try:
        return Path(snapshot_download(hub_id, allow_patterns=[CONFIG, WEIGHTS]))
    except (OSError, ValueError) as error:
        raise ModelError(
            f'"{hub_id}" is no folder, and the hub did not give it ({type(error).__name__}).'
        ) from error
