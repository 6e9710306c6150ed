"""Markdown: a bullet a sentence, with its place."""

import re

from extrait.document import Summary
from extrait.render.places import placed_lines
from extrait.render.text import printable

# What is markup anywhere, and what would open a heading or a list at the start of a bullet.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def render_markdown(summary: Summary) -> str:
    return "".join(
        f"- {escape(line)} *({escape(place)})*\n" if place else f"- {escape(line)}\n"
        for line, place in placed_lines(summary)
    )


def escape(text: str) -> str:
    """Return one line of Markdown that shows as the text itself."""
    line = printable(" ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
