"""`extrait train`"""

from pathlib import Path

import click

from extrait.cli.options import PATH, field_options, language_option, overwrite_option, set_option
from extrait.errors import needing
from extrait.reading.corpus import Fields


@click.command()
@click.argument("recipe")
@click.option(
    "--data",
    type=PATH,
    multiple=True,
    required=True,
    help="A corpus, or a folder with train.* and validation.*. Repeat it for a mix.",
)
@click.option("--output", "-o", type=PATH, required=True, help="The model folder to write.")
@set_option
@click.option(
    "--licence",
    "--license",
    "licences",
    multiple=True,
    help="The terms of each --data in turn, for the model card.",
)
@language_option
@field_options
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder in which to keep labelled examples for later runs.",
)
@click.option(
    "--workers", type=click.IntRange(1), help="Processes for labelling; by default, one a core."
)
@overwrite_option
def train(
    recipe: str,
    data: tuple[Path, ...],
    output: Path,
    changes: dict[str, str],
    licences: tuple[str, ...],
    language: str | None,
    text_field: str | None,
    summary_field: str | None,
    id_field: str | None,
    cache: Path | None,
    workers: int | None,
    overwrite: bool,
) -> None:
    """Train a model on your own summaries. Run it again to resume."""
    with needing("training", "neural"):
        from extrait.training import run

        history = run.train(
            recipe,
            data,
            output,
            changes,
            fields=Fields(text_field, summary_field, id_field, language),
            licences=licences,
            cache=cache,
            workers=workers,
            overwrite=overwrite,
        )
    if history:
        best = max(history, key=lambda entry: entry["score"])
        click.echo(f"Wrote {output}, with the weights of epoch {best['epoch']:.3g}.")
