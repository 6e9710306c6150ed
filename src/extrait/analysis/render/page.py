"""The frame of a report: one page, which loads nothing."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from importlib.resources import files

from extrait.render.html import escape


def page(title: str, body: Iterable[str], script_name: str | None = None) -> str:
    """Return the page around some HTML. Its policy lets no script run but the named one."""
    here = files("extrait.analysis.render")
    sheets = files("extrait.render") / "page.css", here / "report.css"
    policy, scripts = "default-src 'none'; style-src 'unsafe-inline'", []
    if script_name:
        script = (here / script_name).read_text("utf-8")
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
        scripts.append(f'<script type="module">{script}</script>')
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>",
            *(f"<style>{sheet.read_text('utf-8')}</style>" for sheet in sheets),
            f'<main class="report">\n<h1>{escape(title)}</h1>',
            *body,
            "</main>",
            *scripts,
            "</html>\n",
        ]
    )


def table(rows: Sequence[Sequence[str]], left: int) -> str:
    """Return plain text cells as a table. The first row heads it; the first columns hold words."""
    lines = [
        "".join(
            f'<{tag} class="{"words" if at < left else "figure"}">{escape(cell)}</{tag}>'
            for at, cell in enumerate(row)
        )
        for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
    ]
    return f'<div class="wide"><table class="list"><tr>{"</tr><tr>".join(lines)}</tr></table></div>'


def note(text: str) -> str:
    return f'<p class="about">{escape(text)}</p>'
