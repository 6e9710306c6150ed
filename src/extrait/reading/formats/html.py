"""Web pages: trafilatura tells the article from what surrounds it; the tree gives its blocks."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace

from lxml.html import HtmlElement

from extrait.document import HEADING, OTHER, PROSE
from extrait.reading.formats.elements import Found, parse, passages_of
from extrait.reading.layout import Layout
from extrait.reading.passages import Passage, lay_out
from extrait.reading.prose.marks import is_closed

with warnings.catch_warnings():
    # It imports urllib3's SOCKS support, for downloads that we never ask of it, and that warns.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# What a short page is left with, when trafilatura finds too little to judge by.
_SURROUNDINGS = re.compile(
    r"(?i)(?<![a-z])(?:cookies?|consent|gdpr|newsletter|sidebar|menu|navbar|comments?|share|sharing"
    r"|related|advert\w*|footer|navigation|contentinfo|complementary)(?![a-z])"
)
# An element with this share of the paragraphs' text is the page, whatever its class says.
_WRAPPER = 0.5
_MOSTLY_LINKS = 0.8
# Passages are found in trafilatura's text by runs of this many words.
_RUN = 4
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+")


def read_layout(text: str, source: str) -> Layout:
    root = parse(text)
    _drop_surroundings(root)
    found = list(passages_of(root))
    article = trafilatura.extract(root, fast=True, include_comments=False)
    return lay_out(_in_article(found, article or ""))


def _drop_surroundings(root: HtmlElement) -> None:
    most = _WRAPPER * _paragraph_length(root)
    for element in list(root.iter("aside", "div", "section", "ul", "ol", "form", "p")):
        # A section's id is often its title, as in a page about cookies.
        is_titled = element.tag == "section" or "section" in element.get("class", "")
        names = (element.get(name, "") for name in ("class", "role", "id")[: 2 if is_titled else 3])
        is_named = element.tag == "aside" or _SURROUNDINGS.search(" ".join(names))
        if is_named and _paragraph_length(element) <= most and element.find(".//h1") is None:
            element.drop_tree()


def _paragraph_length(element: HtmlElement) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))


def _in_article(found: Sequence[Found], article: str) -> list[Passage]:
    """Return the passages from the article's title to its last paragraph."""
    words = _WORD.findall(article)
    runs = set(zip(*(words[at:] for at in range(_RUN)), strict=False))
    chosen = {
        place
        for place, item in enumerate(found)
        if item.link_share < _MOSTLY_LINKS and _is_among(item.passage.text, runs)
    }
    if not chosen:
        return [item.passage for item in found]
    # trafilatura leaves out a paragraph here and there, such as one with many links.
    parents = {found[place].parent for place in chosen if found[place].passage.kind is PROSE}
    chosen.update(
        place for place, item in enumerate(found) if item.parent in parents and _is_statement(item)
    )
    first, last = min(chosen), max(chosen)
    while first > 0 and found[first - 1].passage.kind is HEADING:
        first -= 1
    titles = [item.passage for item in found[:first] if item.passage.level == 1]
    has_title = found[first].passage.level == 1
    return ([] if has_title else titles[-1:]) + [
        item.passage if place in chosen else _set_aside(item)
        for place, item in enumerate(found[first : last + 1], first)
    ]


def _is_statement(item: Found) -> bool:
    if item.passage.is_item and not item.link_share:
        return True
    text = item.passage.text
    return item.link_share < _MOSTLY_LINKS and (is_closed(text) or text[-1] == ":")


def _is_among(text: str, runs: set[tuple[str, ...]]) -> bool:
    words = _WORD.findall(text[:300])
    own = [tuple(words[at : at + _RUN]) for at in range(0, len(words) - _RUN + 1, _RUN)]
    return 2 * sum(run in runs for run in own) > len(own)


def _set_aside(item: Found) -> Passage:
    """Rule out a passage that trafilatura left out, unless it is too short to have been found."""
    passage = item.passage
    is_short = len(passage.text.split(None, _RUN)) < _RUN and item.link_share < _MOSTLY_LINKS
    if passage.kind is HEADING or is_short:
        return passage
    return replace(passage, kind=OTHER)
