"""`extrait evaluate`"""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

import click

from extrait.cli.options import (
    PATH,
    field_options,
    language_option,
    length_options,
    overwrite_option,
    write_result,
)
from extrait.files import atomic_writer, check_writable
from extrait.metrics.evaluation import (
    Outcome,
    aggregate,
    given_system,
    model_system,
    score_documents,
)
from extrait.metrics.patterns import Patterns
from extrait.reading.corpus import Fields, read_corpus
from extrait.reading.corpus.predictions import read_predictions
from extrait.reading.pattern_files import read_patterns
from extrait.render.evaluation import evaluation_json, evaluation_table, outcome_line
from extrait.render.progress import progress_bars
from extrait.selection.length import Length


@click.command()
@click.argument("corpus", type=PATH)
@click.option(
    "--model",
    "-m",
    "models",
    multiple=True,
    help="A built-in name, a folder, a hub id or oracle. May be repeated.",
)
@click.option(
    "--predictions",
    type=PATH,
    multiple=True,
    help="A file of summaries made elsewhere. May be repeated.",
)
@length_options
@click.option("--no-query", is_flag=True, help="Ignore the records' queries.")
@language_option
@field_options
@click.option(
    "--format",
    "-f",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
)
@click.option("--per-document", type=PATH, help="Write each document's scores as JSON Lines.")
@click.option("--patterns", type=PATH, help="A file of patterns, for idiomaticity.")
@overwrite_option
def evaluate(
    corpus: Path,
    models: tuple[str, ...],
    predictions: tuple[Path, ...],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    selection: str,
    no_query: bool,
    language: str | None,
    text_field: str | None,
    summary_field: str | None,
    id_field: str | None,
    output_format: str,
    per_document: Path | None,
    patterns: Path | None,
    overwrite: bool,
) -> None:
    """Score models against a corpus's summaries with ROUGE."""
    length = Length(sentences, words, ratio)
    fields = Fields(text_field, summary_field, id_field, language)
    if per_document:
        check_writable(per_document, overwrite=overwrite)
    matcher = Patterns(read_patterns(patterns)) if patterns else None
    systems = {
        name: model_system(name, length, selection, use_queries=not no_query)
        for name in models or (() if predictions else ("default",))
    }
    # A first pass meets any bad record before the long work.
    checked = [(record.id, record.query is not None) for record in read_corpus([corpus], fields)]
    ids = [record_id for record_id, _ in checked]
    for path in predictions:
        systems[str(path)] = given_system(read_predictions(path, ids, fields))
    with (
        progress_bars() as progress,
        atomic_writer(per_document) if per_document else nullcontext() as file,
    ):
        records = progress.track(read_corpus([corpus], fields), len(ids), description="Scoring")
        evaluation = aggregate(_written(score_documents(records, systems, matcher), file))
    settings = {"corpus": corpus, "length": length, "selection": selection}
    if any(has_query for _, has_query in checked):
        settings["queries"] = "ignored" if no_query else "used"
    if patterns:
        settings["patterns"] = patterns.name
    render = evaluation_json if output_format == "json" else evaluation_table
    write_result(render(evaluation, settings))


def _written(outcomes: Iterable[Outcome], file: BinaryIO | None) -> Iterator[Outcome]:
    for outcome in outcomes:
        if file:
            file.write(outcome_line(outcome).encode())
        yield outcome
