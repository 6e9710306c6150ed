"""Extractive summaries: the sentences that matter, word for word, with their place."""

from importlib import import_module
from typing import TYPE_CHECKING

from extrait.errors import (
    ExtraitError,
    ExtraitWarning,
    InputError,
    MissingExtraError,
    ModelError,
    OptionError,
    OutputError,
    TrainingError,
)

if TYPE_CHECKING:
    from extrait.document import Document, Sentence, Summary
    from extrait.metrics.rouge import rouge
    from extrait.reading import read
    from extrait.summarizer import Summarizer, load, summarize

__version__ = "0.1.0"
__all__ = [
    "Document",
    "ExtraitError",
    "ExtraitWarning",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "OptionError",
    "OutputError",
    "Sentence",
    "Summarizer",
    "Summary",
    "TrainingError",
    "load",
    "read",
    "rouge",
    "summarize",
]

# Imported on first use, so that the command can answer --help, and set up NumPy, before NumPy.
_HOMES = {
    "Document": "document",
    "Sentence": "document",
    "Summary": "document",
    "Summarizer": "summarizer",
    "load": "summarizer",
    "summarize": "summarizer",
    "read": "reading",
    "rouge": "metrics.rouge",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'extrait' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"extrait.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return __all__
