"""`extrait batch`"""

from pathlib import Path
from typing import Any

import click

from extrait.bulk.job import RECORDS_A_SHARD, Job, pin_model
from extrait.cli.options import PATH, language_option, length_options, overwrite_option
from extrait.reading.corpus import Fields
from extrait.selection.length import Length
from extrait.selection.summary import Request
from extrait.text.language import language_code


class _SomeFailed(click.ClickException):
    """The job is finished, which a script must be able to tell from a run that stopped (1)."""

    exit_code = 3


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="CORPUS|GLOB|FOLDER...")
@click.option("--output", "-o", type=PATH, required=True, metavar="DIR", help="For the results.")
@length_options
@click.option("--query", "-q", help="One question or topic, in place of each record's own.")
@click.option("--no-query", is_flag=True, help="Ignore the records' queries.")
@language_option
@click.option("--model", "-m", default="default", help="A built-in name, a folder or a hub id.")
@click.option("--text-field", metavar="NAME", help="The records' field of documents.")
@click.option("--id-field", metavar="NAME", help="The records' field of ids.")
@click.option("--keep", multiple=True, metavar="NAME", help="Copy a field. May be repeated.")
@click.option("--format", "-f", "output_format", default="jsonl", help="json is JSON Lines too.",
              type=click.Choice(["jsonl", "json", "parquet"], case_sensitive=False))  # fmt: skip
@click.option("--shard-size", type=click.IntRange(1), default=RECORDS_A_SHARD, metavar="N",
              show_default=True, help="At most this many records a part.")  # fmt: skip
@click.option("--workers", type=click.IntRange(1, 1024), metavar="N", help="By default one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option("--timeout", type=click.FloatRange(0, 86400, min_open=True), default=300.0,
              show_default=True, help="Seconds after which a record fails.")  # fmt: skip
@click.option("--retry-failed", is_flag=True, help="Do again the parts that have errors.")
@overwrite_option
@click.option("--quiet", is_flag=True, help="Show no progress.")
def batch(
    inputs: tuple[str, ...],
    output: Path,
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    selection: str,
    query: str | None,
    no_query: bool,
    language: str | None,
    model: str,
    text_field: str | None,
    id_field: str | None,
    keep: tuple[str, ...],
    output_format: str,
    shard_size: int,
    quiet: bool,
    **running: Any,
) -> None:
    """Summarize each record of a corpus, or each document of a folder. Run it again to resume."""
    from extrait.bulk.batch import run_batch
    from extrait.bulk.progress import batch_progress

    if running["workers"] and running["scheduler"]:
        raise click.UsageError("give --workers or --scheduler, not both.")
    job = Job(
        pin_model(model),
        Request(Length(sentences, words, ratio), query, selection),
        Fields(text_field, None, id_field, language_code(language) if language else None),
        keep,
        not no_query,
        "parquet" if output_format == "parquet" else "jsonl",
        shard_size,
    )
    with batch_progress(quiet=quiet) as advance:
        report = run_batch(inputs, output, job, advance, **running)
    totals = f"{output}: {report.summarized:,} of {report.records:,} records summarized"
    if report.failed:
        raise _SomeFailed(f"{totals}; {report.failed:,} failed. See {output / 'errors'}.")
    if not quiet:
        click.echo(f"{totals}.", err=True)
