"""Summarizing on guarded workers, so that a bad record takes no other with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from extrait.bulk.job import PinnedModel, pin_model
from extrait.bulk.workers import WorkerCrashError, WorkerLostError, WorkerPool
from extrait.document import Document
from extrait.errors import ExtraitError, InputError, ModelError
from extrait.reading import read
from extrait.reading.assembly import from_text
from extrait.reading.corpus.record import has_word
from extrait.render.json import summary_fields
from extrait.scoring.scorer import Scorer
from extrait.selection.summary import Request, make_summaries
from extrait.summarizer import load

Outcome = dict[str, Any] | str
"""A summary's fields, or the cause of a failure."""


@dataclass(frozen=True, slots=True)
class Task:
    """A text, or the path of a document."""

    place: str
    language: str | None
    query: str | None
    text: str = ""
    path: str | None = None


def model_pool(model: PinnedModel, size: int) -> WorkerPool:
    return WorkerPool(partial(_load, model), size)


def outcomes(
    pool: WorkerPool, tasks: Sequence[Task], request: Request, timeout: float, tries: int = 2
) -> list[Outcome]:
    """Summarize tasks together and, if that fails, one by one to find which is to blame."""
    try:
        found: list[Outcome] | str = pool.call(tasks, request, timeout=timeout)
    except WorkerLostError as error:
        # A process may be killed from outside, through no fault of its record.
        if isinstance(error, WorkerCrashError) and len(tasks) == 1 and tries > 1:
            return outcomes(pool, tasks, request, timeout, tries - 1)
        found = str(error)
    if isinstance(found, list):
        return found
    if len(tasks) == 1:
        return [f"{tasks[0].place}: {found}"]
    return [outcomes(pool, [task], request, timeout)[0] for task in tasks]


def _load(model: PinnedModel) -> Callable[[Sequence[Task], Request], list[Outcome] | str]:
    scorer = load(model.name).scorer
    if pin_model(model.name).fingerprint != model.fingerprint:
        raise ModelError(f"{model.name}: a worker found another model than the job started with.")
    return partial(_summarize, scorer)


def _summarize(scorer: Scorer, tasks: Sequence[Task], request: Request) -> list[Outcome] | str:
    """Run in the worker. Return each task's outcome, or a fault that any may have caused."""
    found: list[Outcome] = []
    try:
        for query, alike in groupby(tasks, lambda task: task.query):
            documents = list(map(_document, alike))
            groups = [[each] for each in documents if isinstance(each, Document)]
            summaries = iter(make_summaries(groups, scorer, replace(request, query=query)))
            found += [
                each if isinstance(each, str) else summary_fields(next(summaries))
                for each in documents
            ]
    except Exception as error:
        cause = " ".join(str(error).split())
        return cause if isinstance(error, ExtraitError) else f"{type(error).__name__}: {cause}"
    return found


def _document(task: Task) -> Document | str:
    if not task.path:
        document = from_text(task.text, task.language)
    else:
        try:
            document = replace(read(task.path, language=task.language), source=task.place)
        except InputError as error:
            return str(error).replace(task.path, task.place)
    if not document.spans or not has_word(document.text):
        return f"{task.place}: no text to summarize."
    return document
