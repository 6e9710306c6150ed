"""What a worker process does with a request."""

import json
import logging
import traceback
import warnings
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from extrait.document import Document, Summary
from extrait.errors import ExtraitError, OptionError
from extrait.render.formats import FORMATS
from extrait.render.html import side_by_side
from extrait.render.json import summary_fields
from extrait.render.text import render_text
from extrait.server.bodies import parse_json, read_body
from extrait.server.schema import Options, ViewRequest
from extrait.summarizer import load
from extrait.text.characters import count_words


class Job(NamedTuple):
    action: str
    """The name of a method of `Answerer`."""
    content_type: str
    body: bytearray


class Answer(NamedTuple):
    status: int
    content: bytes
    """JSON."""
    fault: str = ""
    """For the log: where an unforeseen exception was raised."""


class Answerer:
    """Holds the models, of which the first is the default."""

    def __init__(self, models: Mapping[str, str]) -> None:
        self._summarizers = {name: load(model) for name, model in models.items()}
        # Warnings and the readers' logs may quote a document. Notes reach the client instead.
        warnings.simplefilter("ignore")
        logging.disable()

    def __call__(self, job: Job) -> Answer:
        action: Callable[[Job], object] = getattr(self, job.action)
        try:
            return Answer(200, _encoded(action(job)))
        except ExtraitError as error:
            return Answer(422, _encoded({"detail": " ".join(str(error).split())}))
        except Exception as error:
            # The exception's message is left out, since it too may quote the document.
            fault = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
            detail = f"extrait failed ({type(error).__name__}). The server's log says where."
            return Answer(500, _encoded({"detail": detail}), fault)

    def summarize(self, job: Job) -> dict[str, Any]:
        return summary_fields(self._summary(*read_body(job.content_type, bytes(job.body))))

    def read(self, job: Job) -> dict[str, Any]:
        """Hand the page its documents, so that a new length or question reads no file again."""
        documents, _ = read_body(job.content_type, bytes(job.body))
        return {
            "documents": [_plain(document) for document in documents],
            "sentences": sum(len(document.spans) for document in documents),
            "words": sum(count_words(document.text) for document in documents),
        }

    def view(self, job: Job) -> dict[str, Any]:
        request = parse_json(ViewRequest, bytes(job.body))
        summary = self._summary(request.documents, request)
        return {
            "content": FORMATS.get(request.format, side_by_side)(summary),
            "text": render_text(summary),
            "sentences": len(summary.sentences),
            "words": count_words(summary.text),
        }

    def _summary(self, documents: list[Document], options: Options) -> Summary:
        name = options.model or next(iter(self._summarizers))
        if name not in self._summarizers:
            raise OptionError(
                f'no model "{name:.60}" is served. Choose from {", ".join(self._summarizers)}.'
            )
        return self._summarizers[name].summarize(
            documents,
            sentences=options.sentences,
            words=options.words,
            ratio=options.ratio,
            query=options.query,
            selection=options.selection,
        )


def _plain(document: Document) -> dict[str, Any]:
    blocks = [(start, end, kind.value, level) for start, end, kind, level in document.blocks]
    return {each.name: getattr(document, each.name) for each in fields(document)} | {
        "blocks": blocks
    }


def _encoded(content: object) -> bytes:
    text = json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.encode(errors="replace")
