"""The models that a server offers, under names that show nothing of its disk."""

import re
from collections.abc import Sequence
from pathlib import Path

from extrait.errors import OptionError
from extrait.models.locating import DEFAULT, locate_model
from extrait.scoring.methods import METHODS

_BUILT_IN = (DEFAULT, *METHODS)
_NAMED = re.compile(r"([\w.-]+)=(.+)")


def served_models(given: Sequence[str]) -> dict[str, str]:
    """Return each name for clients, with what to load: a built-in name or a folder."""
    models: dict[str, str] = {}
    for each in given or _BUILT_IN:
        named = None if Path(each).exists() else _NAMED.fullmatch(each)
        name, model = named.groups() if named else (each, each)
        if model not in _BUILT_IN:
            # Located once, so that a worker that starts later downloads nothing.
            folder = locate_model(model).absolute()
            if not named and Path(model).expanduser().exists():
                name = folder.resolve().name
            model = str(folder)
        if models.setdefault(name, model) != model:
            raise OptionError(f'two models are named "{name}". Rename one: --model NAME={each}.')
    return models
