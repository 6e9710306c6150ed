"""The library's front door: load a model, and summarize with it."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from extrait.document import Document, Sentence, Summary
from extrait.errors import ExtraitWarning, InputError
from extrait.models.folder import check_model, open_model
from extrait.models.locating import DEFAULT, locate_model
from extrait.reading.assembly import assemble, from_text
from extrait.reading.layout import Layout
from extrait.scoring.methods import METHODS
from extrait.scoring.scorer import Scorer
from extrait.selection.candidates import Candidates
from extrait.selection.length import Length
from extrait.selection.summary import Request, compute_gains, make_summary
from extrait.text.analysis import Analysis
from extrait.text.language import language_code

Source = str | Document
Sources = Source | Sequence[Source]


@dataclass(frozen=True)
class Summarizer:
    """A method or a model, ready to use. It holds no state, so threads may share it."""

    name: str
    scorer: Scorer = field(repr=False)

    def summarize(
        self,
        source: Sources,
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        query: str | None = None,
        language: str | None = None,
        selection: str = "readable",
    ) -> Summary:
        """Return the summary of a text, a document, or a list of them.

        Give at most one length: a count of `sentences`, a cap on `words`, or a `ratio` of the
        words. `query` steers the summary to a question or topic. `selection="plain"` takes the
        model's own ranking, with no care for how the result reads.
        """
        request = Request(Length(sentences, words, ratio), query, selection)
        return self._summarize(source, request, language)

    def summarize_many(
        self,
        sources: Iterable[Sources],
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        query: str | None = None,
        language: str | None = None,
        selection: str = "readable",
    ) -> Iterator[Summary]:
        """Yield a summary for each source, lazily and in order. The options are `summarize`'s."""
        if isinstance(sources, Source):
            raise InputError("summarize_many takes a list of texts. For one text, call summarize.")
        request = Request(Length(sentences, words, ratio), query, selection)
        code = language_code(language) if language else None
        return (self._summarize(source, request, code) for source in sources)

    def score(
        self, source: Source, *, query: str | None = None, language: str | None = None
    ) -> list[Sentence]:
        """Return every sentence with its score, in document order."""
        document = as_document(source, language)
        if not document.spans:
            return []
        notes: list[str] = []
        gains = compute_gains(Candidates([Analysis(document)]), self.scorer, query, notes)
        _warn(notes)
        return [document.sentence(*scored) for scored in enumerate(gains.scores.tolist())]

    def _summarize(self, source: Sources, request: Request, language: str | None) -> Summary:
        sources = source if isinstance(source, list | tuple) else [source]
        documents = [as_document(each, language) for each in sources]
        summary = make_summary(documents, self.scorer, request)
        _warn(summary.notes)
        return summary


def load(model: str | os.PathLike[str] = DEFAULT) -> Summarizer:
    """Return the summarizer for a built-in name, a model folder or a hub id."""
    if isinstance(model, str) and model in METHODS:
        return Summarizer(model, METHODS[model])
    return _bundled() if model == DEFAULT else _open(model)


def summarize(
    source: Sources,
    *,
    sentences: int | None = None,
    words: int | None = None,
    ratio: float | None = None,
    query: str | None = None,
    language: str | None = None,
    selection: str = "readable",
    model: str | os.PathLike[str] = DEFAULT,
) -> Summary:
    """Return the summary of a text, a document, or a list of them; see `Summarizer.summarize`."""
    request = Request(Length(sentences, words, ratio), query, selection)
    return load(model)._summarize(source, request, language)


def as_document(source: object, language: str | None) -> Document:
    if isinstance(source, str):
        return from_text(source, language)
    if not isinstance(source, Document):
        raise InputError(
            f"cannot summarize a {type(source).__name__}. Give a str, or extrait.read(file)."
        )
    if not language or language_code(language) == source.language:
        return source
    layout = Layout(source.text, source.blocks, source.pages, source.times, source.notes)
    return assemble(layout, language, source.source)


def _open(name: str | os.PathLike[str]) -> Summarizer:
    folder = locate_model(name)
    model = open_model(folder)
    if name != DEFAULT:
        check_model(model, folder)
    return Summarizer(os.fspath(name), model.scorer())


@cache
def _bundled() -> Summarizer:
    return _open(DEFAULT)


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, ExtraitWarning, stacklevel=4)
