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
from extrait.selection.length import Length
from extrait.selection.summary import Request, make_summaries, score
from extrait.text.analysis import Analysis
from extrait.text.language import language_code

Source = str | Document
Sources = Source | Sequence[Source]

# Enough to spread NumPy's cost for each call, and little enough to stay in the processor's cache.
_BATCH_CHARACTERS = 48_000
_BATCH_SOURCES = 256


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
        return (
            _announced(summary)
            for batch in _batches(sources, code)
            for summary in make_summaries(batch, self.scorer, request)
        )

    def score(
        self, source: Source, *, query: str | None = None, language: str | None = None
    ) -> list[Sentence]:
        """Return every sentence with its score, in document order."""
        document = as_document(source, language)
        if not document.spans:
            return []
        [scored] = score(Analysis([document]), [1], self.scorer, Request(query=query))
        _warn(scored.notes)
        return [document.sentence(*each) for each in enumerate(scored.gains.scores.tolist())]

    def _summarize(self, source: Sources, request: Request, language: str | None) -> Summary:
        return _announced(make_summaries([_as_group(source, language)], self.scorer, request)[0])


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


def _batches(sources: Iterable[Sources], language: str | None) -> Iterator[list[list[Document]]]:
    """Yield groups of documents to score together. The first results wait for the fewest."""
    batch: list[list[Document]] = []
    characters = 0
    try:
        for count, source in enumerate(sources, 1):
            batch.append(_as_group(source, language))
            characters += sum(len(document.text) for document in batch[-1])
            if characters >= _BATCH_CHARACTERS or len(batch) >= min(count / 2, _BATCH_SOURCES):
                full, batch, characters = batch, [], 0
                yield full
    except Exception:
        yield batch  # what came before a bad source is not lost with it
        raise
    yield batch


def _as_group(source: Sources, language: str | None) -> list[Document]:
    sources = source if isinstance(source, list | tuple) else [source]
    return [as_document(each, language) for each in sources]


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


def _announced(summary: Summary) -> Summary:
    _warn(summary.notes)
    return summary


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, ExtraitWarning, stacklevel=3)
