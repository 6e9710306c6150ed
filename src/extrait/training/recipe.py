"""Recipes: TOML files of settings shipped in the package, and the user's changes to them."""

import difflib
import math
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from extrait.errors import OptionError

Settings = dict[str, Any]
"""Values by dotted name, such as "sizes.term"."""

_FOLDER = Path(__file__).with_name("recipes")
_WITH_INIT = "with_init."
_FOR_EVERY_STEP = ("seed", "device", "precision")
# By the end of a setting's name.
_SHARES = re.compile(r"(balance|dropout|dropout\.\w+|share|beta1|epsilon)$")
_MAY_BE_ZERO = re.compile(
    rf"{_SHARES.pattern}|(seed|epochs|tau|max_sentences|_weight|weight_decay|validate_every"
    r"|length_noise|new_words|copies|trained_layers|context|classifier\.hidden)$"
)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("[a-z]*.toml"))


def load_recipe(name: str, changes: Mapping[str, Any]) -> Settings:
    """Return a recipe's settings with some changed. A change may be text, as typed after --set."""
    if name not in recipe_names():
        raise OptionError(f'no recipe "{name}". Choose from: {", ".join(recipe_names())}.')
    return _changed(_written(name), changes, f"recipe {name}")


def load_step(name: str, changes: Mapping[str, Any]) -> Settings:
    """Return the settings of "adapt" or "augment", run on its own."""
    return _changed(_written(f"_{name}"), changes, name)


def step_settings(settings: Settings, name: str) -> Settings:
    """Return the settings of "adapt" or "augment", run as a step of a recipe."""
    return section(settings, name) | {key: settings[key] for key in _FOR_EVERY_STEP}


def _changed(written: Settings, changes: Mapping[str, Any], owner: str) -> Settings:
    settings = {key: value for key, value in written.items() if not key.startswith(_WITH_INIT)}
    if changes.get("init"):
        settings |= section(written, "with_init")
    for key, value in changes.items():
        if key not in settings or key == "architecture":
            close = difflib.get_close_matches(key, settings, 1)
            hint = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(settings)}."
            raise OptionError(f'{owner} has no setting "{key}". {hint}')
        settings[key] = _checked(key, _typed(value, settings[key]), settings[key])
    return settings


def section(settings: Mapping[str, Any], name: str) -> dict[str, Any]:
    prefix = f"{name}."
    return {key[len(prefix) :]: value for key, value in settings.items() if key.startswith(prefix)}


def check_choice(settings: Settings, key: str, choices: Collection[str]) -> None:
    if settings[key] not in choices:
        raise OptionError(f"{key} must be one of: {', '.join(choices)}.")


def _written(name: str) -> Settings:
    own = dict(_flatten(tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))))
    inherited: Settings = {}
    for key in [key for key in own if key.rpartition(".")[2] == "base"]:
        table = key.removesuffix("base")
        inherited |= {
            table + each: value
            for each, value in _written(own.pop(key)).items()
            if not (table and each in _FOR_EVERY_STEP)
        }
    return inherited | own


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _typed(value: Any, default: Any) -> Any:
    if isinstance(value, str) and not isinstance(default, str):
        try:
            value = (
                float(value)
                if isinstance(default, float)
                else tomllib.loads(f"v={_lower(value)}")["v"]
            )
        except ValueError:
            return value
    return float(value) if isinstance(default, float) and type(value) is int else value


def _lower(value: str) -> str:
    return value.lower() if value.isalpha() else value  # TOML has no "True"


def _checked(key: str, value: Any, default: Any) -> Any:
    if type(value) is not type(default):
        raise OptionError(f"{key} must be a value like {default!r}, not {value!r}.")
    if isinstance(value, list):
        return [_checked(key, item, default[0]) for item in value or [None]]
    if type(value) in (int, float):
        may_be_zero = _MAY_BE_ZERO.search(key)
        if not math.isfinite(value) or value < 0 or (value == 0 and not may_be_zero):
            raise OptionError(f"{key} must be {'0 or more' if may_be_zero else 'above 0'}.")
        if _SHARES.search(key) and value >= 1:
            raise OptionError(f"{key} must be under 1.")
    return value
