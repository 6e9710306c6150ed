"""`extrait summarize`"""

import sys
from pathlib import Path
from typing import Any

import click

from extrait.cli.options import (
    PATH,
    checked_format,
    language_option,
    length_options,
    overwrite_option,
    write_result,
)
from extrait.document import Document
from extrait.errors import InputError
from extrait.reading import read
from extrait.render.formats import FORMATS
from extrait.selection.length import Length
from extrait.summarizer import load

_FORMAT_OF_SUFFIX = {".json": "json", ".md": "markdown", ".html": "html", ".htm": "html"}


@click.command()
@click.argument("sources", nargs=-1, metavar="[FILE|URL|-]...")
@length_options
@click.option("--query", "-q", help="A question or topic to steer the summary to.")
@language_option
@click.option("--model", "-m", default="default", help="A built-in name, a folder or a hub id.")
@click.option(
    "--format",
    "-f",
    "output_format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default text, or what the name given to --output implies.",
)
@click.option("--pages", metavar="RANGE", help="Read only these pages, such as 3-10,12.")
@click.option(
    "--skip-section",
    "skip_sections",
    multiple=True,
    metavar="HEADING",
    help="Leave out a section. May be repeated.",
)
@click.option("--input-format", metavar="NAME", help="Such as html or md, where no name tells.")
@click.option("--timeout", type=click.FloatRange(0, 86400, min_open=True), default=30.0,
              help="Seconds to wait for a URL.")  # fmt: skip
@click.option("--output", "-o", type=PATH, help="Write to this file.")
@overwrite_option
def summarize(
    sources: tuple[str, ...],
    sentences: int | None,
    words: int | None,
    ratio: float | None,
    selection: str,
    query: str | None,
    model: str,
    output_format: str | None,
    input_format: str | None,
    timeout: float,
    output: Path | None,
    overwrite: bool,
    **reading: Any,
) -> None:
    """Summarize files, web pages or standard input. Several give one summary."""
    length = Length(sentences, words, ratio)
    output_format = checked_format(output_format, output, _FORMAT_OF_SUFFIX, overwrite=overwrite)
    if not sources and sys.stdin.isatty():
        raise click.UsageError("name a file or a URL, or pipe in some text.")
    summarizer = load(model)
    documents = [
        _read(source, timeout, format=input_format, **reading) for source in sources or "-"
    ]
    summary = summarizer.summarize(documents, query=query, selection=selection, **vars(length))
    write_result(FORMATS[output_format](summary), output)


def _read(source: str, timeout: float, **options: Any) -> Document:
    if source.lower().startswith(("http://", "https://")):
        from extrait.reading.web import read_url

        document = read_url(source, timeout=timeout, **options)
    else:
        document = read(sys.stdin.buffer if source == "-" else source, **options)
    if not document.spans:
        raise InputError(f"{'standard input' if source == '-' else source}: no text to summarize.")
    return document
