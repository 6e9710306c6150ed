"""What the user can mend. Each message is one line: the place, the cause and the way out."""

from collections.abc import Iterator
from contextlib import contextmanager


class ExtraitError(Exception):
    """Base of every error that extrait raises on purpose."""


class InputError(ExtraitError):
    """A document or a corpus cannot be read, or is past a limit."""


class OptionError(ExtraitError, ValueError):
    """An option or a setting has a value that cannot be used."""


class OutputError(ExtraitError):
    """A result cannot be written, or would replace another."""


class ModelError(ExtraitError):
    """A model cannot be found or opened."""


class TrainingError(ExtraitError):
    """Training cannot start or go on."""


class MissingExtraError(ExtraitError):
    """A feature needs a library that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)

    def __str__(self) -> str:
        feature, extra = self.args
        return f'{feature} needs the "{extra}" extra. In a checkout, run: pip install ".[{extra}]"'


class ExtraitWarning(UserWarning):
    """A result was made, but with something that the user should know."""


@contextmanager
def needing(feature: str, extra: str) -> Iterator[None]:
    """Turn a library that cannot be imported into the advice to install an extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"{feature} ({error.name} is missing)", extra) from error
