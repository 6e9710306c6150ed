"""Patterns as a table, JSON, CSV or a page."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict

from extrait.analysis.patterns import Entry, Pattern, PatternReport
from extrait.analysis.render.page import note, page, table
from extrait.render.html import escape
from extrait.render.table import aligned
from extrait.render.text import printable

VERSION = 1
_WORDS_IN_TEXT = 30
# A spreadsheet takes a cell that opens with one of these for a formula.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def patterns_table(report: PatternReport, links: str) -> str:
    header, *rows = _figures(report)
    lines = aligned([[*row[1:], row[0]] for row in (header, *rows)], left=[len(header) - 1])
    lexicons = [
        f"{title}: {', '.join(entry.word for entry in entries[:_WORDS_IN_TEXT]) or 'none'}."
        for title, entries in _lexicons(report)
    ]
    return printable("\n\n".join(["\n".join(lines), *lexicons, _about(report, links)]) + "\n")


def patterns_json(report: PatternReport, links: str) -> str:
    patterns = [
        asdict(each)
        | {"fillers": [{"slot": slot, "words": words} for slot, words in each.fillers]}
        | {"examples": [example._asdict() for example in each.examples]}
        for each in report.patterns
    ]
    fields = {
        "version": VERSION,
        "links": links,
        "documents": report.documents,
        "words": report.words,
        "patterns": patterns,
        "support_lexicon": [entry._asdict() for entry in report.support],
        "terms": [entry._asdict() for entry in report.terms],
    }
    return json.dumps(fields, ensure_ascii=False, indent=2) + "\n"


def patterns_csv(report: PatternReport, links: str) -> str:
    """The byte order mark makes a spreadsheet read it as UTF-8."""
    header, *rows = _figures(report)
    lines = [[*map(str.lower, header), "fillers", "example", "source", "variants"]]
    for row, each in zip(rows, report.patterns, strict=True):
        lines.append([*row, _fillers(each), *next(iter(each.examples), ("", "")), each.variants])
    content = io.StringIO()
    inert = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in line] for line in lines)
    csv.writer(content, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(inert)
    return "\ufeff" + printable(content.getvalue())


def patterns_html(report: PatternReport, links: str) -> str:
    header, *rows = _figures(report)
    lines = ['<th class="words">Pattern</th>' + _cells("th", header[1:])]
    for row, each in zip(rows, report.patterns, strict=True):
        shown = re.sub(r"&lt;.*?&gt;", r'<span class="slot">\g<0></span>', escape(each.pattern))
        examples = "".join(
            f"<p>{escape(text)} <small>{escape(source)}</small></p>"
            for text, source in each.examples
        )
        details = f"<details><summary>{shown}</summary>{note(_fillers(each))}{examples}</details>"
        lines.append(f"<td>{details}</td>{_cells('td', row[1:])}")
    lexicons = [
        f"<section><h2>{title}</h2>"
        + table([["Word", "Kind", "Frequency"], *([*it[:2], str(it[2])] for it in entries)], 2)
        + "</section>"
        for title, entries in _lexicons(report)
    ]
    body = [
        note(f"{_about(report, links)} Open a pattern for its fillers and examples."),
        f'<table class="list patterns"><tr>{"</tr><tr>".join(lines)}</tr></table>',
        f'<div class="lexicons">{"".join(lexicons)}</div>',
    ]
    return page("Patterns", body)


FORMATS: dict[str, Callable[[PatternReport, str], str]] = {
    "text": patterns_table,
    "json": patterns_json,
    "csv": patterns_csv,
    "html": patterns_html,
}


def _figures(report: PatternReport) -> list[list[str]]:
    is_contrasted = any(each.specificity is not None for each in report.patterns)
    rows = [
        [each.pattern, str(each.frequency), str(each.documents), f"{each.specificity or 0:.1f}"]
        for each in report.patterns
    ]
    header = ["Pattern", "Frequency", "Documents", "Specificity"]
    return [row[: 3 + is_contrasted] for row in (header, *rows)]


def _cells(tag: str, cells: Sequence[str]) -> str:
    return "".join(f'<{tag} class="figure">{cell}</{tag}>' for cell in cells)


def _fillers(pattern: Pattern) -> str:
    return "; ".join(f"{slot}: {' | '.join(words)}" for slot, words in pattern.fillers)


def _lexicons(report: PatternReport) -> list[tuple[str, list[Entry]]]:
    return [("Support lexicon", report.support), ("Terms", report.terms)]


def _about(report: PatternReport, links: str) -> str:
    return f"{report.documents:,} documents, {report.words:,} words. Links: {links}."
