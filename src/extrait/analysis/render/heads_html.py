"""The heads' report: heat maps, and attention lines for the heads picked on them."""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from extrait.analysis.questions import DIRECTIONS
from extrait.analysis.render.heads import WORD_COLUMNS, notes, score_rows
from extrait.analysis.render.page import note, page, table
from extrait.arrays import FloatArray
from extrait.render.html import escape

if TYPE_CHECKING:
    from extrait.analysis.heads import HeadReport
    from extrait.analysis.samples import Sample

_DISPERSION = "dispersion"
_VIEWER = """<section class="lines" aria-label="Attention lines">
<label>Sentence <select id="sentence"></select></label>
<p class="about">A word on the left attends to words on the right: the darker the line, the more.
Point at a word to see its lines alone. Dashes show the annotation, from the dependent.</p>
<div id="drawings"></div>
</section>"""


def heads_html(report: "HeadReport", samples: Sequence["Sample"]) -> str:
    views = [*report.relations, _DISPERSION]
    tabs = [
        f'<label><input type="radio" name="view" value="{escape(view)}"{" checked" * (not at)}>'
        f"{escape(view)}</label>"
        for at, view in enumerate(views)
    ]
    body = [
        table(score_rows(report), WORD_COLUMNS),
        *map(note, notes(report)),
        "<h2>Every head</h2>",
        f'<div class="tabs" role="radiogroup" aria-label="Relation">{"".join(tabs)}</div>',
        '<div class="columns"><section aria-label="Heat maps">',
        note("A row for each layer, a column for each head. Click heads to draw their lines."),
        *(line for view in views for line in _view(report, view)),
        f"</section>{_VIEWER}</div>",
        f'<script type="application/json" id="data">{_data(report, samples)}</script>',
    ]
    return page(f"Attention heads of {report.models[0].name}", body, "heads.js")


def _view(report: "HeadReport", view: str) -> Iterator[str]:
    yield f'<div class="maps" data-view="{escape(view)}">'
    for at, model in enumerate(report.models):
        yield f"<h3>{escape(model.name)}</h3>"
        if view == _DISPERSION:
            yield _heat_map(model.dispersion, at, "Dispersion, in %", None)
            continue
        score = report.relations[view].heads[at]
        for direction, accuracies in zip(DIRECTIONS, score.accuracies, strict=True):
            best = (score.layer, score.head) if direction == score.direction else None
            caption = f"{view}: accuracy of attention {direction} the dependent, in %"
            yield _heat_map(accuracies, at, caption, best)
    yield "</div>"


def _heat_map(shares: FloatArray, model: int, caption: str, best: tuple[int, int] | None) -> str:
    heads = shares.shape[1]
    rows = ["<td></td>" + "".join(f"<th>{head}</th>" for head in range(1, heads + 1))]
    for layer, row in enumerate(shares.tolist(), 1):
        cells = (
            f'<td><button data-model="{model}" data-head="{(layer - 1) * heads + head - 1}" '
            f'class="{"deep" * (share > 0.6)}{" best" * (best == (layer, head))}" '
            f'style="--share:{share:.0%}" title="Head {layer}-{head}: {share:.1%}">'
            f"{100 * share:.0f}</button></td>"
            for head, share in enumerate(row, 1)
        )
        rows.append(f"<th>{layer}</th>{''.join(cells)}")
    cells_html = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table class="heat"><caption>{escape(caption)}</caption>{cells_html}</table>'


def _data(report: "HeadReport", samples: Sequence["Sample"]) -> str:
    models = [{"name": it.name, "heads": it.dispersion.shape[1]} for it in report.models]
    sentences = [
        {
            "text": sample.parse.text,
            "words": sample.parse.tokens,
            "answers": sample.answers,
            "percents": [
                base64.b64encode(zlib.compress(each.tobytes())).decode() for each in sample.percents
            ],
        }
        for sample in samples
    ]
    # With no "<" in it, no text can end the element that holds it.
    return json.dumps({"models": models, "sentences": sentences}).replace("<", "\\u003c")
