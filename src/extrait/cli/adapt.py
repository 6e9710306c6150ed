"""`extrait adapt`"""

from pathlib import Path

import click

from extrait.cli.options import (
    PATH,
    encoder_option,
    language_option,
    overwrite_option,
    set_option,
    text_field_option,
)
from extrait.errors import needing


@click.command()
@click.argument("sources", nargs=-1, required=True, type=PATH, metavar="FILE|FOLDER|CORPUS...")
@encoder_option
@click.option("--output", "-o", type=PATH, required=True, help="The transformers folder to write.")
@set_option
@language_option
@text_field_option
@overwrite_option
def adapt(
    sources: tuple[Path, ...],
    model: str,
    output: Path,
    changes: dict[str, str],
    language: str | None,
    text_field: str | None,
    overwrite: bool,
) -> None:
    """Adapt a transformer to your documents. Run it again to resume."""
    from extrait.reading.corpus import Fields
    from extrait.reading.unlabelled import read_documents
    from extrait.render.progress import progress_bars
    from extrait.training.recipe import load_step

    settings = load_step("adapt", changes)
    with needing("adapting", "neural"):
        from extrait.training import adapt as adaptation
        from extrait.training.loop import start_accelerator

    accelerator = start_accelerator(settings)
    documents = read_documents(sources, Fields(text_field, language=language))
    with progress_bars(quiet=not accelerator.is_main_process) as progress:
        before, after = adaptation.adapt(
            documents, model, output, settings, accelerator, progress, overwrite=overwrite
        )
    accelerator.end_training()
    if accelerator.is_main_process:
        click.echo(
            f"Wrote {output}. Held-out perplexity: {before:.2f} before, {after:.2f} after "
            f"({after / before - 1:+.0%})."
        )
