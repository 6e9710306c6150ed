"""spaCy pipelines, for parts of speech and dependencies."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from extrait.errors import MissingExtraError, ModelError

if TYPE_CHECKING:
    from spacy.language import Language

TAGGERS = {"en": "en_core_web_sm", "fr": "fr_core_news_sm"}


def load_tagger(language: str, name: str | None = None, exclude: Sequence[str] = ()) -> "Language":
    """Return the pipeline of this name or folder, or else the language's usual one."""
    try:
        import spacy
    except ImportError as error:
        raise MissingExtraError("tagging", "neural") from error
    name = name or TAGGERS.get(language)
    if not name:
        raise ModelError(f'no usual tagger for the language "{language}". Name one with --tagger.')
    try:
        return spacy.load(name, exclude=exclude)
    except OSError as error:
        raise ModelError(
            f"the tagger {name} is not installed. Run: python -m spacy download {name}"
        ) from error
