"""JSON."""

import json
from dataclasses import fields
from typing import Any

from extrait.document import Sentence, Summary

# `asdict` copies every value, which is several times slower.
_SENTENCE_FIELDS = [field.name for field in fields(Sentence)]


def summary_fields(summary: Summary) -> dict[str, Any]:
    return {
        "summary": summary.text,
        "language": summary.language,
        "sentences": [
            {name: getattr(sentence, name) for name in _SENTENCE_FIELDS}
            for sentence in summary.sentences
        ],
        "notes": list(summary.notes),
    }


def render_json(summary: Summary) -> str:
    return json.dumps(summary_fields(summary), ensure_ascii=False, indent=2) + "\n"
