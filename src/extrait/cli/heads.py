"""`extrait heads`, and the options that it shares with `extrait patterns`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from extrait.cli.options import (
    PATH,
    checked_format,
    language_option,
    overwrite_option,
    text_field_option,
    together,
    write_result,
)
from extrait.reading.corpus import Fields
from extrait.render.progress import progress_bars

_Command = Callable[..., Any]
SUFFIX_FORMATS = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}


def analysis_options(formats: Sequence[str]) -> Callable[[_Command], _Command]:
    return together(
        click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE..."),
        click.option("--limit", type=click.IntRange(1), metavar="N", help="Read N documents only."),
        language_option,
        text_field_option,
        click.option("--tagger", metavar="NAME", help="A spaCy pipeline, by name or folder."),
        click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto"),
        click.option(
            "--precision",
            type=click.Choice(["auto", "float32"]),
            default="auto",
            help="With auto, 16 bits where the hardware has them.",
        ),
        click.option(
            "--format",
            "-f",
            "output_format",
            type=click.Choice(formats, case_sensitive=False),
            help="By default text, or what the name given to --output implies.",
        ),
        click.option("--output", "-o", type=PATH, help="Write to this file."),
        overwrite_option,
    )


@click.command()
@click.option(
    "--model",
    "-m",
    "names",
    multiple=True,
    required=True,
    help="A transformer's hub id or folder. Repeat it to compare models.",
)
@click.option(
    "--relation",
    "-r",
    "relations",
    multiple=True,
    metavar="NAME",
    help="A relation beside nsubj, det and case, such as obj. May be repeated.",
)
@click.option(
    "--choose-on",
    type=PATH,
    multiple=True,
    help="Choose the heads on this file, and not on every other sentence.",
)
@click.option(
    "--show",
    type=click.IntRange(0, 1000),
    default=50,
    metavar="N",
    help="How many of the first sentences the HTML report can draw (50).",
)
@click.option(
    "--sentence",
    "typed",
    multiple=True,
    metavar="TEXT",
    help="Another sentence for the HTML report to draw. May be repeated.",
)
@analysis_options(["text", "json", "html"])
def heads(
    files: tuple[Path, ...],
    names: tuple[str, ...],
    relations: tuple[str, ...],
    choose_on: tuple[Path, ...],
    show: int,
    typed: tuple[str, ...],
    limit: int | None,
    language: str | None,
    text_field: str | None,
    tagger: str | None,
    device: str,
    precision: str,
    output_format: str | None,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Find the attention heads that follow syntax and coreference, in CoNLL-U or any document."""
    from extrait.analysis.parses import Corpus

    output_format = checked_format(output_format, output, SUFFIX_FORMATS, overwrite=overwrite)
    if output_format == "csv":
        raise click.UsageError("heads writes text, JSON or HTML, not CSV.")
    if typed and output_format != "html":
        raise click.UsageError("--sentence is drawn in the HTML report: add --output report.html.")
    corpus = Corpus(files, Fields(text_field, language=language), tagger, limit)
    choosing = replace(corpus, paths=choose_on)
    totals = corpus.check(), choosing.check()

    from extrait.analysis.attention import Attention
    from extrait.analysis.heads import probe_heads
    from extrait.analysis.render.heads import heads_json, heads_table
    from extrait.analysis.render.heads_html import heads_html
    from extrait.analysis.samples import first_sentences, take_samples, typed_sentence

    shown = [typed_sentence(text) for text in typed]
    models = [Attention(name, device, precision) for name in names]
    with progress_bars() as progress:
        scored = progress.track(corpus.parses(), totals[0], description="Scoring")
        chosen = progress.track(choosing.parses(), totals[1], description="Choosing")
        wanted = [name for each in relations for name in each.lower().replace(",", " ").split()]
        report = probe_heads(models, scored, chosen if choose_on else None, wanted)
    if output_format == "html":
        shown += first_sentences(corpus.parses(), show)
        text = heads_html(report, take_samples(models, shown, list(report.relations)))
    else:
        text = heads_json(report) if output_format == "json" else heads_table(report)
    write_result(text, output)
