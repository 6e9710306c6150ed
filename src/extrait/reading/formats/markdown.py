"""Markdown, read as the HTML that it stands for."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from extrait.reading.formats.elements import parse, passages_of
from extrait.reading.layout import Layout
from extrait.reading.passages import lay_out

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t\r]*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)\s", re.DOTALL
)
_NOTE_CALL = re.compile(r"(?<=[^\n])\[\^[\w-]{1,30}\]")
_NOTE = re.compile(r"^(?=\[\^[\w-]{1,30}\]:)", re.MULTILINE)
# French and Mac keyboards slip this space in.
_UNBREAKABLE_AFTER_HASH = re.compile(r"^(#{1,6})\u00a0", re.MULTILINE)
# As Pandoc has it: no space inside the dollars and no digit after them, so prices are not math.
_MATH = re.compile(r"\$\$[^$]{1,2000}\$\$|\$(?!\s)[^$\n]{1,300}(?<!\s)\$(?!\d)")


def read_layout(text: str, source: str) -> Layout:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "math", _math)
    body = _NOTE.sub("\n\\\\", _NOTE_CALL.sub("", _FRONT_MATTER.sub("", text)))
    body = _UNBREAKABLE_AFTER_HASH.sub(r"\1 ", body)
    return lay_out(found.passage for found in passages_of(parse(parser.render(body))))


def _math(state: StateInline, silent: bool) -> bool:
    """Keep TeX as it is written: its underscores and stars are not emphasis."""
    formula = _MATH.match(state.src, state.pos, state.posMax)
    if not formula:
        return False
    if not silent:
        state.pending += formula[0]
    state.pos = formula.end()
    return True
