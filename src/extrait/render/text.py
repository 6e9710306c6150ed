"""Plain text: a sentence a line."""

import re

from extrait.document import Summary
from extrait.render.places import placed_lines

# A terminal would obey these instead of showing them.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def render_text(summary: Summary) -> str:
    """With several documents, each line ends with its source."""
    if len(summary.documents) == 1:
        return printable(summary.text) + "\n"
    return printable("".join(f"{line} [{place}]\n" for line, place in placed_lines(summary)))


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)
