"""The passages of an HTML tree, for web pages and for Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.etree import iterwalk
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from extrait.document import CELL, HEADING, OTHER, PROSE, Kind
from extrait.reading.passages import RUN_IN, Passage
from extrait.reading.prose.labels import is_run_in


def _tags(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_UNSEEN = _tags(
    "head script style noscript template svg canvas iframe object select button textarea rt rp "
    "audio video del nav dialog"
)
_BLOCKS = _tags(
    "html body main article section div p ul ol li dl dt dd blockquote table thead tbody tfoot tr "
    "td th caption pre figure figcaption h1 h2 h3 h4 h5 h6 hr header footer aside address "
    "details summary form fieldset center"
)
_LISTS = _tags("ul ol li blockquote")
_KINDS = (
    dict.fromkeys(_tags("pre figure figcaption caption address footer"), OTHER)
    | dict.fromkeys(_tags("h1 h2 h3 h4 h5 h6"), HEADING)
    | dict.fromkeys(_tags("td th dt summary"), CELL)
)
# Words in a class or a role by which publishing tools mark what is not running text.
_ASIDE = re.compile(
    r"(?i)(?<![a-z])(?<!has-)(?<!with-)(?:caption|thumbcaption|credits?|footnotes?|endnotes"
    r"|references|reflist|bibliography|toc|hatnote|infobox|navbox|ambox|byline|breadcrumbs?)"
    r"(?![a-z])"
)
_UNSEEN_CLASS = re.compile(r"editsection|headerlink|sr-only|screen-reader|visually-?hidden")
_HIDDEN = re.compile(r"display:\s*none")
_NOTE_CALL = re.compile(r"\[[^\[\]]{1,30}\]|[\d*†,\s]{1,12}")
_TEX_WRAPPER = re.compile(r"\{\\(?:display|text)style (.*)\}", re.DOTALL)
# A formula of more characters than this cannot be read without its layout.
_LONGEST_FLAT_FORMULA = 8
# A cell that holds this much text, in paragraphs, lays out the page and is in no real table.
_LAYOUT_CELL = 600
_BREAK = "\ue000"


@dataclass
class Found:
    passage: Passage
    parent: HtmlElement | None
    """What holds its paragraph, or its list."""
    link_share: float


@dataclass
class _Run:
    """The inline content met since the last block opened or closed."""

    pieces: list[str] = field(default_factory=list)
    linked: int = 0
    bold_opening: str = ""


def parse(markup: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The added paragraph gives a root to a page that has no element.
    return document_fromstring(markup.encode("utf-8", "replace") + b"<p>", parser)


def passages_of(root: HtmlElement) -> Iterator[Found]:
    """Yield the tree's text, block by block, in order."""
    run = _Run()
    open_blocks = [(root, PROSE)]
    walk = iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS:
            yield from _closed(run, *open_blocks[-1])
            run = _Run()
        if event == "end":
            if open_blocks[-1][0] is element and len(open_blocks) > 1:
                open_blocks.pop()
            run.pieces.append(element.tail or "")
        elif (text := _stand_in(element)) is not None:
            run.pieces.append(text)
            walk.skip_subtree()
        else:
            if tag in _BLOCKS:
                open_blocks.append((element, _kind(element, open_blocks[-1][1])))
            elif tag == "a":
                run.linked += len(element.text_content())
            elif tag in ("b", "strong") and len(run.pieces) == 1 and not run.pieces[0].strip():
                run.bold_opening = " ".join(element.text_content().split())
            run.pieces.append(element.text or "")


def _stand_in(element: HtmlElement) -> str | None:
    """Return the text that takes the place of an element and all within it, if any does."""
    tag = element.tag
    if tag in _UNSEEN:
        return ""
    if tag == "br":
        return _BREAK
    if tag == "a" and (element.text or "").strip() in ("#", "¶", "§", "↩", "↩︎"):
        return ""
    if tag == "math":
        return _formula(element)
    if tag == "sup" and _NOTE_CALL.fullmatch(text := element.text_content().strip()):
        return "" if text[0] == "[" or element.find(".//a") is not None else None
    if not element.attrib:
        return None
    classes = element.get("class", "")
    is_hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    # Formulas come twice: hidden as MathML, and drawn.
    if (is_hidden and "math" not in classes and tag != "body") or classes == "katex-html":
        return ""
    return "" if _UNSEEN_CLASS.search(classes) or "footnote-ref" in classes else None


def _formula(math: HtmlElement) -> str:
    flat = "".join(token.text or "" for token in math.iter("mi", "mn", "mo", "mtext")).strip()
    if len(flat) <= _LONGEST_FLAT_FORMULA and math.find(".//mfrac") is None:
        return flat
    tex = math.get("alttext") or math.findtext(".//annotation") or flat
    wrapped = _TEX_WRAPPER.fullmatch(tex)
    return f"${wrapped[1] if wrapped else tex}$"


def _kind(element: HtmlElement, outer: Kind) -> Kind:
    tag = element.tag
    if outer is OTHER:
        return outer
    if element.attrib and _ASIDE.search(f"{element.get('class', '')} {element.get('role', '')}"):
        is_wrapper = next(element.iter("body", "main", "article", "h1"), None) is not None
        return outer if is_wrapper else OTHER
    if tag == "td" and next(element.iter("p", "br", "table"), None) is not None:
        is_box = len(element.getparent()) == 1
        return outer if is_box or len(element.text_content()) > _LAYOUT_CELL else CELL
    return _KINDS.get(tag, outer)


def _closed(run: _Run, element: HtmlElement, kind: Kind) -> Iterator[Found]:
    raw = "".join(run.pieces)
    if not raw or raw.isspace():
        return
    parent, tag = element.getparent(), element.tag
    link_share = run.linked / len(raw.strip())
    if tag == "pre":
        yield Found(
            Passage(raw.replace(_BREAK, "\n").strip(), kind, is_code=True), parent, link_share
        )
        return
    level = int(tag[1]) if kind is HEADING and tag[0] == "h" and tag[1].isdigit() else 0
    is_item = kind is PROSE and (tag == "li" or (parent is not None and parent.tag == "li"))
    holder = next((outer for outer in element.iterancestors() if outer.tag not in _LISTS), None)
    if tag == "li" and parent is not None and parent.tag == "ol" and len(parent) == 1:
        # Markdown takes a typed "2. Methods" for a list of one item.
        raw, is_item = f"{parent.get('start', '1')}. {raw}", False
    texts = _paragraphs(raw) if kind is PROSE else [raw.replace(_BREAK, " ")]
    for text in (" ".join(text.split()) for text in texts):
        bold, rest = run.bold_opening, text.removeprefix(f"{run.bold_opening} ")
        if kind is PROSE and not is_item and rest != text and is_run_in(bold, rest):
            yield Found(Passage(bold, HEADING, RUN_IN), holder, link_share)
            text = rest
        if text:
            yield Found(Passage(text, kind, level, is_item), holder, link_share)


def _paragraphs(raw: str) -> list[str]:
    """Part a text at its line breaks, but for those that fall in mid-sentence."""
    if _BREAK not in raw:
        return [raw]
    within = rf"(?<![.!?:{_BREAK}]){_BREAK}(?=\s*+[a-zà-ÿ])|(?<=,){_BREAK}(?!\s*+{_BREAK})"
    return re.sub(within, " ", raw).split(_BREAK)
