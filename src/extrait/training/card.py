"""The model card."""

import json
from collections.abc import Sequence
from pathlib import Path

from extrait import __version__
from extrait.render.markdown import escape
from extrait.training.data import Corpus
from extrait.training.recipe import Settings
from extrait.training.validation import Validation


def model_card(
    recipe: str,
    settings: Settings,
    corpora: Sequence[Corpus],
    validations: Sequence[Validation],
    moment: str,
    notes: Sequence[str],
) -> str:
    rows = [
        f"| {escape(corpus.name)} | {corpus.size:,} | {len(corpus.validation):,} | {scores.length} "
        f"| {100 * scores.rouge1:.1f} | {100 * scores.rouge2:.1f} | {escape(corpus.licence)} |"
        for corpus, scores in zip(corpora, validations, strict=True)
    ]
    inherited = (
        [
            f"It started from `{_shown(settings['init'])}`, whose own data and terms apply too.",
            "",
        ]
        if settings["init"]
        else []
    )
    lines = [
        "# An extractive summarizer for extrait",
        "",
        f"Trained by extrait {__version__} with the recipe `{recipe}`. These are the weights after "
        f"{moment}, the best on validation. They hold no text of the data.",
        "",
        *inherited,
        *(f"{escape(note)}\n" for note in notes),
        "## Data and scores",
        "",
        "Scores are mean F1 on the validation documents, at the length shown. They chose the "
        "weights, so they may be a little high.",
        "",
        "| Corpus | Training | Validation | Length | ROUGE-1 | ROUGE-2 | Licence |",
        "|---|---|---|---|---|---|---|",
        *rows,
        "",
        "## Settings",
        "",
        "```toml",
        *(f"{key} = {json.dumps(_shown(value))}" for key, value in settings.items()),
        "```",
    ]
    return "\n".join(lines) + "\n"


def _shown(value: object) -> object:
    """A card may be shared, so it gives a file's name and not where it lay."""
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value
