"""The heads' scores as a table or as JSON."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from extrait.analysis.questions import COREFERENCE, DIRECTIONS
from extrait.analysis.tally import RelationResult
from extrait.metrics.intervals import CONFIDENCE
from extrait.render.table import aligned
from extrait.render.text import printable

if TYPE_CHECKING:
    from extrait.analysis.heads import HeadReport

VERSION = 1
WORD_COLUMNS = 3
_DECIMALS = 4


def heads_table(report: "HeadReport") -> str:
    lines = aligned(score_rows(report), left=range(WORD_COLUMNS))
    return printable("\n".join([*lines, "", *notes(report), ""]))


def heads_json(report: "HeadReport") -> str:
    """The first model's scores are at the top, and any others' under "compared"."""
    first, *others = (_model_fields(report, at) for at in range(len(report.models)))
    sizes = {name: getattr(report, name) for name in ("sentences", "too_long", "anaphors")}
    fields = {"version": VERSION, **sizes, **first, "compared": others}
    return json.dumps(fields, ensure_ascii=False) + "\n"


def score_rows(report: "HeadReport") -> list[list[str]]:
    header = ["Relation", "Model", "Head", "Accuracy", f"{CONFIDENCE:.0%} interval", "p",
              "Dispersion", "Cases", "Offset", "Nearest", "Same word"]  # fmt: skip
    rows = []
    for name, result in report.relations.items():
        for at, (model, score) in enumerate(zip(report.models, result.heads, strict=True)):
            shared = [f"{result.count:,}", *_baselines(result)]
            rows.append(
                [
                    "" if at else name,
                    model.name,
                    f"{score.layer}-{score.head} {score.direction}",
                    f"{100 * score.accuracy:.1f}",
                    " to ".join(f"{100 * end:.1f}" for end in score.interval),
                    "" if score.p_value is None else f"{score.p_value:.3f}",
                    f"{model.dispersion[score.layer - 1, score.head - 1]:.3f}",
                    *("" if at else cell for cell in shared),
                ]
            )
    filled = [at for at in range(len(header)) if any(row[at] for row in rows)]
    return [[row[at] for at in filled] for row in [header, *rows]]


def notes(report: "HeadReport") -> list[str]:
    lines = [
        f"{report.sentences:,} sentences. Heads and offsets are chosen on one part of them, and "
        "scored on the other.",
        "Head: layer-head, from 1, and whether attention goes from or to the dependent (or the "
        "later mention).",
        "Dispersion: 0 if each word attends to one word, 1 if to all alike. Mean of all heads: "
        + ", ".join(f"{it.dispersion.mean():.3f} ({it.name})" for it in report.models)
        + ".",
    ]
    if len(report.models) > 1:
        lines.append(f"p: McNemar's test against the head of {report.models[0].name}.")
    if COREFERENCE in report.relations:
        lines.append(
            f"coref: the {report.relations[COREFERENCE].count:,} of {report.anaphors:,} "
            "later mentions that have an antecedent in their passage."
        )
    return lines


def _baselines(result: RelationResult) -> list[str]:
    offset, nearest, same = map(result.baselines.get, ("offset", "nearest_mention", "same_word"))
    cells = ["" if share is None else f"{100 * share:.1f}" for share in (offset, nearest, same)]
    return [f"{cells[0]} ({result.offset:+d})", *cells[1:]]


def _model_fields(report: "HeadReport", at: int) -> dict[str, Any]:
    model = report.models[at]
    relations = {}
    for name, result in report.relations.items():
        score = result.heads[at]
        maps = score.accuracies.round(_DECIMALS).tolist()
        relations[name] = asdict(score) | {
            "accuracies": dict(zip(DIRECTIONS, maps, strict=True)),
            "dispersion": float(model.dispersion[score.layer - 1, score.head - 1]),
            "count": result.count,
            "chosen_on": result.chosen_on,
            "offset": result.offset,
            "baselines": result.baselines,
        }
    by_head = model.dispersion.round(_DECIMALS).tolist()
    dispersion = {"mean": float(model.dispersion.mean()), "heads": by_head}
    return {"model": model.name, "relations": relations, "dispersion": dispersion}
