"""An evaluation as a table or as JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from extrait import __version__
from extrait.metrics.evaluation import Evaluation, MetricResult, Outcome
from extrait.metrics.intervals import CONFIDENCE, RESAMPLES
from extrait.render.table import aligned

_HEADER = ("Metric", "System", "Precision", "Recall", "F1", f"{CONFIDENCE:.0%} interval", "p")
_TEXT_COLUMNS = 2


def signature(evaluation: Evaluation, settings: Mapping[str, object]) -> str:
    """Return the line that says how the scores were made."""
    tokens = {"porter" if code == "en" else "words" for code in evaluation.languages}
    stated = {
        **settings,
        "documents": evaluation.documents,
        "languages": ",".join(evaluation.languages),
        "tokens": ",".join(sorted(tokens)),
        "references": "best",
        "resamples": RESAMPLES,
        "extrait": __version__,
    }
    return " | ".join(f"{name}: {value}" for name, value in stated.items())


def evaluation_table(evaluation: Evaluation, settings: Mapping[str, object]) -> str:
    systems = evaluation.systems
    first = next(iter(systems))
    scores = [
        (f"ROUGE-{metric[5:]}" if name == first else "", name, *_cells(system.metrics[metric]))
        for metric in systems[first].metrics
        for name, system in systems.items()
    ]
    lengths = [
        ("Length" if name == first else "", name, f"{each.words:.1f}", f"{each.sentences:.1f}")
        for name, each in systems.items()
    ]
    paired = [f"p: paired randomization test of F1 against {first}."] if len(systems) > 1 else []
    rows = [
        _HEADER if paired else _HEADER[:-1],
        *scores,
        (),
        ("", "", "Words", "Sentences"),
        *lengths,
    ]
    if "patterns" in settings:
        rows.append(())
        for name, each in systems.items():
            share = "none" if each.idiomaticity is None else f"{100 * each.idiomaticity:.2f}"
            rows.append(("Idiomaticity" if name == first else "", name, share))
    return "\n".join(
        [*aligned(rows, range(_TEXT_COLUMNS)), "", *paired, signature(evaluation, settings), ""]
    )


def evaluation_json(evaluation: Evaluation, settings: Mapping[str, object]) -> str:
    models = {
        name: {"words": system.words, "sentences": system.sentences}
        | ({"idiomaticity": system.idiomaticity} if "patterns" in settings else {})
        | {metric: _metric_fields(result) for metric, result in system.metrics.items()}
        for name, system in evaluation.systems.items()
    }
    fields = {"settings": signature(evaluation, settings), "documents": evaluation.documents}
    return json.dumps(fields | {"models": models}, ensure_ascii=False, indent=2) + "\n"


def outcome_line(outcome: Outcome) -> str:
    fields = {name: value for name, value in asdict(outcome).items() if value is not None}
    scores = {metric: score._asdict() for metric, score in fields.pop("scores").items()}
    return (
        json.dumps({"id": fields.pop("id"), "model": fields.pop("system")} | fields | scores) + "\n"
    )


def _metric_fields(result: MetricResult) -> dict[str, Any]:
    estimates = {name: getattr(result, name) for name in ("precision", "recall", "fmeasure")}
    return {name: each.mean for name, each in estimates.items()} | {
        "intervals": {name: [each.low, each.high] for name, each in estimates.items()},
        "p_value": result.p_value,
    }


def _cells(result: MetricResult) -> list[str]:
    f1 = result.fmeasure
    return [
        *(f"{100 * each.mean:.2f}" for each in (result.precision, result.recall, f1)),
        f"{100 * f1.low:.2f} to {100 * f1.high:.2f}",
        "" if result.p_value is None else f"{result.p_value:.3f}",
    ]
