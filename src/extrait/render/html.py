"""One self-contained page: the summary beside the source, with its sentences highlighted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape as _escape
from pathlib import Path
from typing import NamedTuple

from extrait.document import HEADING, PROSE, Block, Document, Sentence, Summary
from extrait.render.places import document_name, place_of
from extrait.render.text import printable
from extrait.text.characters import count_words

STYLE_SHEET = Path(__file__).with_name("page.css")

# The page needs no script and loads nothing; saying so backs up the escaping.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")


class _Quote(NamedTuple):
    """A sentence of the summary, with its number there and its tidied text."""

    number: int
    sentence: Sentence
    line: str

    @property
    def anchor(self) -> str:
        return f"{self.sentence.document}-{self.sentence.index}"


def render_html(summary: Summary) -> str:
    names = [document_name(summary, place) for place in range(len(summary.documents))]
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Summary of {escape(", ".join(names))}</title>
<style>
{STYLE_SHEET.read_text("utf-8")}</style>
</head>
<body>
{side_by_side(summary)}
</body>
</html>
"""


def side_by_side(summary: Summary) -> str:
    """Return the two panes. Each sentence of the summary links to its highlight, and back."""
    quotes: list[list[_Quote]] = [[] for _ in summary.documents]
    lines = summary.text.split("\n")
    for number, (sentence, line) in enumerate(zip(summary.sentences, lines, strict=False), 1):
        quotes[sentence.document].append(_Quote(number, sentence, line))
    lists, sources = [], []
    for place, document in enumerate(summary.documents):
        title = f"<h2><bdi>{escape(document_name(summary, place))}</bdi></h2>"
        # Under its document's name, a place need not repeat it.
        alone = replace(summary, documents=(document,))
        if quotes[place]:
            lists += [title] * (len(quotes) > 1) + [*_list(alone, quotes[place])]
        sources += [f"<article {_language(document)}>", title, *_source(alone, quotes[place])]
        sources.append("</article>")
    words = sum(count_words(document.text) for document in summary.documents)
    count = len(summary.sentences)
    return "\n".join(
        [
            '<main class="panes">',
            '<section class="summary" aria-label="Summary" tabindex="0">',
            "<header><h1>Summary</h1>",
            f'<p class="about">{count:,} sentence{"s" * (count != 1)}, '
            f"{count_words(summary.text):,} of {words:,} words</p></header>",
            *(f'<p class="note">{escape(note)}</p>' for note in summary.notes),
            *lists,
            "</section>",
            '<section class="source" aria-label="Source" tabindex="0">',
            *sources,
            "</section>",
            "</main>",
        ]
    )


def escape(text: str) -> str:
    return _escape(printable(re.sub(r"\r\n?|[\v\f\x85]", "\n", text)))


def _language(document: Document) -> str:
    return f'lang="{escape(document.language)}"'


def _direction(text: str) -> str:
    """Go by most letters: `dir="auto"` goes by the first, which may be a foreign name's."""
    letters = sum(map(len, _RIGHT_TO_LEFT.findall(text)))
    return ' dir="rtl"' if letters and 2 * letters > sum(map(str.isalpha, text)) else ""


def _list(summary: Summary, quotes: Sequence[_Quote]) -> Iterator[str]:
    [document] = summary.documents
    yield f'<ol start="{quotes[0].number}" {_language(document)}>'
    for quote in quotes:
        sentence = quote.sentence
        # A lone heading is the title, which tells nothing of where a sentence is.
        placed = sentence if len(document.headings) > 1 else replace(sentence, section=None)
        place = escape(place_of(placed, summary))
        yield (
            f'<li{_direction(quote.line)}><a id="q{quote.anchor}" href="#s{quote.anchor}" '
            f'data-number="{quote.number}">{escape(quote.line)}{"…" * sentence.truncated} '
            + f'<bdi class="place">{place}</bdi>' * bool(place)
            + "</a></li>"
        )
    yield "</ol>"


def _source(summary: Summary, quotes: Sequence[_Quote]) -> Iterator[str]:
    [document] = summary.documents
    marks = list(reversed(quotes))
    places = [
        *((start, f"Page {page}") for start, page in reversed(document.pages)),
        *(
            (start, place_of(Sentence("", start, start, 0, time=time), summary))
            for start, time in reversed(document.times)
        ),
    ]
    for block in document.blocks:
        place = None
        while places and places[-1][0] <= block.start:
            place = places.pop()[1]
        if place:
            yield f'<p class="page" lang="en">{place}</p>'
        content = "".join(_marked(document.text, block, marks))
        direction = _direction(document.text[block.start : block.end])
        if block.kind is HEADING:
            yield f"<h3{direction}>{content}</h3>"
        else:
            aside = "" if block.kind is PROSE else ' class="aside"'
            yield f"<p{direction}{aside}>{content}</p>"


def _marked(text: str, block: Block, marks: list[_Quote]) -> Iterator[str]:
    """Yield a block's text with its highlights, which are taken off the end of `marks`."""
    start = block.start
    while marks and marks[-1].sentence.start < block.end:
        quote = marks.pop()
        yield escape(text[start : quote.sentence.start])
        yield (
            f'<a href="#q{quote.anchor}" data-number="{quote.number}" lang="en" '
            f'aria-label="Back to sentence {quote.number} of the summary"></a>'
            f'<mark id="s{quote.anchor}" tabindex="-1">{escape(quote.sentence.text)}</mark>'
        )
        start = quote.sentence.end
    yield escape(text[start : block.end])
