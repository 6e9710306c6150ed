"""`extrait patterns`"""

from dataclasses import replace
from pathlib import Path

import click

from extrait.cli.heads import SUFFIX_FORMATS, analysis_options
from extrait.cli.options import PATH, checked_format, write_result
from extrait.errors import InputError
from extrait.reading.corpus import Fields
from extrait.render.progress import progress_bars


@click.command()
@click.option(
    "--model",
    "-m",
    "name",
    help="The transformer whose heads link the words. With none, the parser's links are used.",
)
@click.option(
    "--contrast",
    type=PATH,
    multiple=True,
    help="A general corpus, to tell how particular each pattern is. May be repeated.",
)
@click.option("--top", type=click.IntRange(1), default=100, help="How many patterns to list (100).")
@click.option(
    "--min-count",
    type=click.IntRange(1),
    default=3,
    help="How often a pattern's words must be linked (3).",
)
@analysis_options(["text", "json", "csv", "html"])
def patterns(
    files: tuple[Path, ...],
    name: str | None,
    contrast: tuple[Path, ...],
    top: int,
    min_count: int,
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
    """List the phrasings that recur in a domain's documents, with their slots."""
    from extrait.analysis.linked import parser_links
    from extrait.analysis.parses import Corpus
    from extrait.analysis.patterns import find_patterns
    from extrait.analysis.render.patterns import FORMATS

    output_format = checked_format(output_format, output, SUFFIX_FORMATS, overwrite=overwrite)
    corpus = Corpus(files, Fields(text_field, language=language), tagger, limit)
    general = replace(corpus, paths=contrast, fields=Fields(language=language), limit=None)
    total, _ = corpus.check(), general.check()
    with progress_bars() as progress:
        parses = progress.track(corpus.parses(), total, description="Linking")
        if name:
            from extrait.analysis.attention import Attention
            from extrait.analysis.links import follow_heads

            model = Attention(name, device, precision)
            sentences, links = follow_heads(model, parses), f"the heads of {model.name}"
        else:
            sentences, links = map(parser_links, parses), "the parser's"
        report = find_patterns(sentences, corpus, general if contrast else None, top, min_count)
    if not report.patterns:
        raise InputError(
            f"{files[0]}: no phrase recurs {min_count} times in {report.words:,} words. "
            "Give more text, or a lower --min-count."
        )
    write_result(FORMATS[output_format](report, links), output)
