"""One self-contained page: the summary beside the source, with its sentences highlighted."""

from collections.abc import Iterator, Sequence
from html import escape as _escape
from pathlib import Path

from extrait.document import Block, Document, Kind, Sentence, Summary
from extrait.render.places import document_name, placed_lines
from extrait.render.text import printable
from extrait.text.characters import count_words

# The page needs no script and loads nothing; saying so backs up the escaping.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render_html(summary: Summary) -> str:
    names = [document_name(summary, place) for place in range(len(summary.documents))]
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    return f"""<!doctype html>
<html lang="{escape(summary.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Summary of {escape(", ".join(names))}</title>
<style>
{style}</style>
</head>
<body>
{side_by_side(summary)}
</body>
</html>
"""


def side_by_side(summary: Summary) -> str:
    """Return the two panes. Each sentence of the summary links to its place in the source."""
    items = [
        f'<li><a href="#{_anchor(sentence)}" dir="auto">'
        f"{escape(line)}{'…' * sentence.truncated} "
        f'<span class="place">{escape(place)}</span></a></li>'
        for sentence, (line, place) in zip(summary.sentences, placed_lines(summary), strict=True)
    ]
    words = sum(count_words(document.text) for document in summary.documents)
    count = len(summary.sentences)
    sources = [
        _source(document, document_name(summary, place), place, summary.sentences)
        for place, document in enumerate(summary.documents)
    ]
    return "\n".join(
        [
            '<main class="panes">',
            '<section class="summary" aria-label="Summary" tabindex="0">',
            '<h1 lang="en">Summary</h1>',
            f'<p class="about" lang="en">{count:,} sentence{"s" * (count != 1)}, '
            f"{count_words(summary.text):,} of {words:,} words</p>",
            *(f'<p class="note" lang="en">{escape(note)}</p>' for note in summary.notes),
            "<ol>",
            *items,
            "</ol>",
            "</section>",
            '<section class="source" aria-label="Source" tabindex="0">',
            *sources,
            "</section>",
            "</main>",
        ]
    )


def escape(text: str) -> str:
    return _escape(printable(text.replace("\r", "").replace("\f", "\n")))


def _anchor(sentence: Sentence) -> str:
    return f"s{sentence.document}-{sentence.index}"


def _source(document: Document, name: str, place: int, chosen: Sequence[Sentence]) -> str:
    marks = [sentence for sentence in reversed(chosen) if sentence.document == place]
    pages = list(reversed(document.pages))
    parts = [f'<article lang="{escape(document.language)}">', f"<h2>{escape(name)}</h2>"]
    for block in document.blocks:
        page = None
        while pages and pages[-1][0] <= block.start:
            page = pages.pop()[1]
        if page is not None:
            parts.append(f'<p class="page" lang="en">Page {page}</p>')
        content = "".join(_marked(document.text, block, marks))
        if block.kind is Kind.HEADING:
            parts.append(f'<h3 dir="auto">{content}</h3>')
        else:
            aside = "" if block.kind is Kind.PROSE else ' class="aside"'
            parts.append(f'<p dir="auto"{aside}>{content}</p>')
    return "\n".join([*parts, "</article>"])


def _marked(text: str, block: Block, marks: list[Sentence]) -> Iterator[str]:
    """Yield a block's text with its highlights, which are taken off the end of `marks`."""
    start = block.start
    while marks and marks[-1].start < block.end:
        sentence = marks.pop()
        yield escape(text[start : sentence.start])
        yield f'<mark id="{_anchor(sentence)}">{escape(sentence.text)}</mark>'
        start = sentence.end
    yield escape(text[start : block.end])
