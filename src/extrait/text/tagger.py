"""spaCy pipelines, for parts of speech and dependencies."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from extrait.errors import ModelError, needing

if TYPE_CHECKING:
    from spacy.language import Language

LONGEST_SENTENCE = 5_000
"""Longer "sentences" are flattened tables and the like, and cost a pipeline much memory."""
TAGGERS = {"en": "en_core_web_sm", "fr": "fr_core_news_sm"}


def straight(text: str) -> str:
    """Return `text` with typewriter apostrophes, and the same offsets.

    Multilingual BERT has no piece for the curly one, and spaCy takes "L’" for a proper noun.
    """
    return text.replace("’", "'")


def load_tagger(language: str, name: str | None = None, exclude: Sequence[str] = ()) -> "Language":
    """Return the pipeline of this name or folder, or else the language's usual one."""
    with needing("tagging", "neural"):
        import spacy
    name = name or TAGGERS.get(language)
    if not name:
        raise ModelError(f'no usual tagger for the language "{language}". Name a spaCy pipeline.')
    try:
        return spacy.load(name, exclude=exclude)
    except OSError as error:
        raise ModelError(
            f"the tagger {name} is not installed. Run: python -m spacy download {name}"
        ) from error
