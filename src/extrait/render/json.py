"""JSON."""

import json
from dataclasses import asdict
from typing import Any

from extrait.document import Summary


def summary_fields(summary: Summary) -> dict[str, Any]:
    return {
        "summary": summary.text,
        "language": summary.language,
        "sentences": [asdict(sentence) for sentence in summary.sentences],
        "notes": list(summary.notes),
    }


def render_json(summary: Summary) -> str:
    return json.dumps(summary_fields(summary), ensure_ascii=False, indent=2) + "\n"
