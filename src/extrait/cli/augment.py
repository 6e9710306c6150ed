"""`extrait augment`"""

import sys
from pathlib import Path

import click

from extrait.cli.options import (
    PATH,
    encoder_option,
    field_options,
    language_option,
    overwrite_option,
    set_option,
    write_result,
)
from extrait.errors import needing
from extrait.reading.corpus import Fields


@click.command()
@click.argument("data", type=PATH)
@encoder_option
@click.option("--output", "-o", type=PATH, required=True, help="The corpus folder to write.")
@set_option
@language_option
@field_options
@overwrite_option
def augment(
    data: Path,
    model: str,
    output: Path,
    changes: dict[str, str],
    language: str | None,
    text_field: str | None,
    summary_field: str | None,
    id_field: str | None,
    overwrite: bool,
) -> None:
    """Add copies of a corpus's training documents, with other adjectives and adverbs."""
    from extrait.render.progress import progress_bars
    from extrait.render.text import printable
    from extrait.training.data import open_corpus
    from extrait.training.recipe import load_step

    settings = load_step("augment", changes)
    with needing("augmenting", "neural"):
        from extrait.training.augmentation import corpus as augmentation

    augmentation.check_output(output, data, overwrite=overwrite)
    fields = Fields(text_field, summary_field, id_field, language)
    corpus = open_corpus(data, fields, "", settings["validation.share"], sys.maxsize)
    with progress_bars() as progress:
        done = augmentation.augment(corpus, model, output, settings, progress)
    lines = [*done.samples, f"Wrote {output}: {done} {augmentation.CHANGES} lists them all.", ""]
    write_result(printable("\n".join(lines)))
