"""Which attention heads follow syntax and coreference (Clark et al., 2019)."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from extrait.analysis.attention import Attention
from extrait.analysis.questions import (
    COREFERENCE,
    PRONOUNS,
    Questions,
    coreference_questions,
    strongest,
    syntax_questions,
)
from extrait.analysis.tally import CHOOSING, SCORING, RelationResult, Tally
from extrait.arrays import BoolArray, FloatArray
from extrait.errors import ExtraitWarning, InputError
from extrait.reading.conllu import Parse

RELATIONS = ("nsubj", "det", "case")
"""Subject–verb, determiner–noun and preposition–complement."""
PASSAGE_WORDS = 200
"""With room for their pieces in the usual window of 512."""
CHUNK_SENTENCES = 512
"""Enough for batches of like length."""


@dataclass(frozen=True)
class ModelResult:
    name: str
    dispersion: FloatArray
    """(layers, heads) from 0, where each word attends to one word, to 1, where to all alike."""


@dataclass(frozen=True)
class HeadReport:
    models: list[ModelResult]
    relations: dict[str, RelationResult]
    sentences: int
    too_long: int
    """Sentences left out for being past a model's window."""
    anaphors: int
    """Mentions of the scoring part with an antecedent in their document, within reach or not."""


def probe_heads(
    models: Sequence[Attention],
    parses: Iterable[Parse],
    choose_on: Iterable[Parse] | None = None,
    relations: Sequence[str] = (),
) -> HeadReport:
    """Score every head on the usual relations and these others, and on any coreference.

    The best head is chosen on `choose_on`, or else on every other sentence.
    """
    if choose_on is None:
        parted: Iterator[tuple[Parse, int]] = ((it, at % 2) for at, it in enumerate(parses))
    else:
        parted = chain(((it, CHOOSING) for it in choose_on), ((it, SCORING) for it in parses))
    probe = _Probe(models, [*RELATIONS, *relations])
    while chunk := list(islice(parted, CHUNK_SENTENCES)):
        probe.add(chunk)
    return probe.report()


def dispersion(attention: FloatArray) -> FloatArray:
    """(heads, W, W) → (heads,): each word's entropy over the words, summed, as shares of log W."""
    tiny = np.float32(1e-30)
    totals = attention.sum(axis=2) + tiny
    # Renormalised rows have the entropy log t − Σ a log a ÷ t.
    entropies = (
        np.log(totals) - np.einsum("hij,hij->hi", attention, np.log(attention + tiny)) / totals
    )
    shares: FloatArray = entropies.clip(0).sum(axis=1) / np.log(attention.shape[1])
    return shares


class _Probe:
    def __init__(self, models: Sequence[Attention], relations: Sequence[str]) -> None:
        self._models, self._relations = models, relations
        self._window = min(model.window for model in models)
        shapes = [model.shape for model in models]
        self._tallies = {name: Tally(shapes) for name in [*relations, COREFERENCE, PRONOUNS]}
        self._dispersions = [np.zeros(layers * heads) for layers, heads in shapes]
        self._found = Counter[str]()
        self._sentences = self._too_long = self._words = self._anaphors = 0
        self._entities: set[str] = set()
        self._passage: list[tuple[Parse, int]] = []
        self._passage_words = self._passage_pieces = 0

    def add(self, chunk: Sequence[tuple[Parse, int]]) -> None:
        parses = [parse for parse, _ in chunk]
        lengths = np.max([model.lengths(parses) for model in self._models], axis=0).tolist()
        sentences, passages = [], []
        for (parse, part), pieces in zip(chunk, lengths, strict=True):
            self._note(parse, part)
            if (
                parse.starts_document
                or self._passage_words + len(parse.spans) > PASSAGE_WORDS
                or self._passage_pieces + pieces > self._window
            ):
                passages += self._end_passage()
            if pieces > self._window:
                self._too_long += 1
                continue
            self._passage.append((parse, part))
            self._passage_words += len(parse.spans)
            self._passage_pieces += pieces
            if len(parse.spans) > 1:
                sentences.append(syntax_questions(parse, self._relations, part))
        self._words += sum(len(sentence.spans) for sentence in sentences)
        self._ask(sentences, are_sentences=True)
        self._ask(passages)

    def report(self) -> HeadReport:
        self._ask(self._end_passage())
        results = {name: it.result() for name, it in self._tallies.items() if it.counts.all()}
        found = ", ".join(name for name, _ in self._found.most_common(40)) or "none"
        if not results:
            raise InputError(
                f"too few cases of {', '.join(self._relations)}: some are needed to choose a head, "
                f"and others to score it. Give more sentences, or a --relation (found: {found})."
            )
        if missing := [name for name in dict.fromkeys(self._relations) if name not in results]:
            message = f"too few cases of {', '.join(missing)} to score (found: {found})."
            warnings.warn(message, ExtraitWarning, stacklevel=3)
        if self._too_long:
            message = f"sentences left out for having over {self._window} pieces: {self._too_long}."
            warnings.warn(message, ExtraitWarning, stacklevel=3)
        models = [
            ModelResult(model.name, total.reshape(model.shape) / max(self._words, 1))
            for model, total in zip(self._models, self._dispersions, strict=True)
        ]
        return HeadReport(models, results, self._sentences, self._too_long, self._anaphors)

    def _note(self, parse: Parse, part: int) -> None:
        self._sentences += 1
        self._found.update(word.relation for word in parse.words if word.governor is not None)
        if parse.starts_document:
            self._entities.clear()
        anaphors = set()
        for entity, at in sorted(parse.mentions, key=lambda mention: mention.word):
            if entity in self._entities and part == SCORING:
                anaphors.add(parse.words[at].token)
            self._entities.add(entity)
        self._anaphors += len(anaphors)

    def _end_passage(self) -> list[Questions]:
        passage, self._passage = self._passage, []
        self._passage_words = self._passage_pieces = 0
        if not any(parse.mentions for parse, _ in passage):
            return []
        questions = coreference_questions(passage)
        return [questions] if questions.relations else []

    def _ask(self, texts: Sequence[Questions], *, are_sentences: bool = False) -> None:
        hits: list[list[BoolArray]] = [[] for _ in texts]
        for model, total in zip(self._models, self._dispersions, strict=True):
            for at, attention in model.read(texts):
                picks = strongest(attention, texts[at].asked, texts[at].candidates)
                hits[at].append(texts[at].hits(picks))
                if are_sentences:
                    total += dispersion(attention)
        for questions, by_model in zip(texts, hits, strict=True):
            if len(by_model) == len(self._models):
                names = np.array(questions.relations)
                for name in set(questions.relations):
                    self._tallies[name].add(questions, names == name, by_model)
