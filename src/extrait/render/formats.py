"""The formats in which a summary can be written."""

from collections.abc import Callable

from extrait.document import Summary
from extrait.render.html import render_html
from extrait.render.json import render_json
from extrait.render.markdown import render_markdown
from extrait.render.text import render_text

FORMATS: dict[str, Callable[[Summary], str]] = {
    "text": render_text,
    "json": render_json,
    "markdown": render_markdown,
    "html": render_html,
}
