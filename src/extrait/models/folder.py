"""The model folder: `config.json`, `model.safetensors` and a card. Opening one runs no code."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import safetensors.numpy

from extrait.arrays import Arrays
from extrait.errors import ModelError, needing
from extrait.files import write_atomically
from extrait.reading.assembly import from_text
from extrait.scoring.scorer import Scorer
from extrait.text.analysis import Analysis
from extrait.text.terms import HASHING

FORMAT_VERSION = 1
CONFIG, WEIGHTS, CARD = "config.json", "model.safetensors", "README.md"

# The module and the class of each. They are imported when used, since most need torch.
_ARCHITECTURES = {
    "coverage": ("extrait.scoring.coverage.model", "CoverageModel"),
    "recurrent": ("extrait.neural.model", "RecurrentModel"),
    "transformer": ("extrait.neural.transformer", "TransformerModel"),
}


@dataclass(frozen=True)
class Model:
    config: dict[str, Any]
    weights: Arrays

    @classmethod
    def new(cls, architecture: str, config: Mapping[str, Any], weights: Arrays) -> "Model":
        header = {
            "format_version": FORMAT_VERSION,
            "architecture": architecture,
            "term_hashing": HASHING,
        }
        return cls(header | dict(config), weights)

    def scorer(self) -> Scorer:
        module, name = _ARCHITECTURES[self.config["architecture"]]
        with needing("this model", "neural"):
            architecture = getattr(import_module(module), name)
        return Scorer(architecture(self.config, self.weights))


def save_model(model: Model, card: str, folder: Path) -> None:
    """Write the config last, since it is what marks a folder as a model."""
    write_atomically(folder / WEIGHTS, safetensors.numpy.save(model.weights))
    write_atomically(folder / CARD, card.encode())
    write_atomically(folder / CONFIG, (json.dumps(model.config, indent=2) + "\n").encode())


def open_model(folder: Path) -> Model:
    for name in (CONFIG, WEIGHTS):
        if not (folder / name).is_file():
            raise ModelError(f"{folder}: not a model folder, as it has no {name}.")
    try:
        config = json.loads((folder / CONFIG).read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"{folder / CONFIG}: damaged ({error}).") from error
    _check_config(config, folder)
    try:
        return Model(config, safetensors.numpy.load_file(folder / WEIGHTS))
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise ModelError(f"{folder / WEIGHTS}: damaged ({error}).") from error


def check_model(model: Model, folder: Path) -> None:
    """Score a sentence, so that weights that do not fit their config fail now and by name."""
    try:
        model.scorer().gains(Analysis([from_text("This is a test.", "en")]))
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise ModelError(
            f"{folder}: its config and weights do not fit each other or this version of extrait "
            f"({type(error).__name__}: {' '.join(str(error).split())})."
        ) from error


def _check_config(config: Any, folder: Path) -> None:
    if not isinstance(config, dict) or not isinstance(config.get("format_version"), int):
        raise ModelError(f"{folder}: not a model made by `extrait train` (no format_version).")
    if config["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"{folder}: its format {config['format_version']} is newer than this extrait. Upgrade."
        )
    for key, known in (("architecture", list(_ARCHITECTURES)), ("term_hashing", [HASHING])):
        if config.get(key) not in known:
            raise ModelError(f"{folder}: unknown {key} {config.get(key)!r}. Upgrade extrait.")
