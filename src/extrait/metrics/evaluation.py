"""Several systems on one corpus, side by side."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from extrait.document import Document
from extrait.metrics.intervals import Estimate, estimate, paired_p_values, resampled_means
from extrait.metrics.oracle import ORACLE, oracle_scorer
from extrait.metrics.patterns import Patterns
from extrait.metrics.rouge import METRICS, Score, rouge
from extrait.reading.corpus import Record
from extrait.selection.length import Length
from extrait.selection.summary import Request, make_summary
from extrait.summarizer import load
from extrait.text.characters import count_words
from extrait.text.sentences import split_sentences

System = Callable[[Record, Document], tuple[str, int]]
"""Gives the summary of each record in turn, and its number of sentences."""

# With no length given, the oracle goes on while a sentence helps, up to this many.
_ORACLE_SENTENCES = 45


@dataclass(frozen=True)
class Outcome:
    """One system on one document."""

    id: str
    system: str
    language: str
    summary: str
    words: int
    sentences: int
    scores: dict[str, Score]
    patterns: tuple[int, int] | None = None
    """How many of the references' patterns the summary uses, and how many they are."""


@dataclass(frozen=True)
class MetricResult:
    precision: Estimate
    recall: Estimate
    fmeasure: Estimate
    p_value: float | None
    """Of its F1 differing from the first system's."""


@dataclass(frozen=True)
class SystemResult:
    words: float
    sentences: float
    metrics: dict[str, MetricResult]
    idiomaticity: float | None = None
    """The share of the references' patterns that the summaries also use."""


@dataclass(frozen=True)
class Evaluation:
    documents: int
    languages: list[str]
    systems: dict[str, SystemResult]


def model_system(name: str, length: Length, selection: str, *, use_queries: bool) -> System:
    scorer = None if name == ORACLE else load(name).scorer
    if scorer is None and length == Length():
        length = Length(sentences=_ORACLE_SENTENCES)

    def summarize(record: Record, document: Document) -> tuple[str, int]:
        request = Request(length, record.query if use_queries and scorer else None, selection)
        chosen = scorer or oracle_scorer(record.references[0], document.language)
        summary = make_summary(document, chosen, request)
        return summary.text, len(summary.sentences)

    return summarize


def given_system(summaries: Iterable[str]) -> System:
    remaining = iter(summaries)

    def recall(record: Record, document: Document) -> tuple[str, int]:
        summary = next(remaining)
        return summary, len(split_sentences(summary, document.language))

    return recall


def score_documents(
    records: Iterable[Record], systems: Mapping[str, System], patterns: Patterns | None = None
) -> Iterator[Outcome]:
    for record in records:
        document = record.document()
        for name, system in systems.items():
            summary, sentences = system(record, document)
            scores = rouge(summary, record.references, document.language)
            words = count_words(summary)
            used = patterns.shared(summary, record.references) if patterns else None
            language = document.language
            yield Outcome(record.id, name, language, summary, words, sentences, scores, used)


def aggregate(outcomes: Iterable[Outcome], seed: int = 0) -> Evaluation:
    rows: dict[str, list[Sequence[float]]] = {}
    languages, used, wanted = set(), Counter[str](), Counter[str]()
    for outcome in outcomes:
        scores = [value for metric in METRICS for value in outcome.scores[metric]]
        rows.setdefault(outcome.system, []).append([outcome.words, outcome.sentences, *scores])
        languages.add(outcome.language)
        if outcome.patterns:
            used[outcome.system] += outcome.patterns[0]
            wanted[outcome.system] += outcome.patterns[1]
    tables = [np.array(table) for table in rows.values()]
    systems: dict[str, SystemResult] = {}
    for name, table in zip(rows, tables, strict=True):
        values = table[:, 2:]  # (documents, metrics × (precision, recall, F1))
        means = resampled_means(values, seed)
        estimates = [estimate(*columns) for columns in zip(values.T, means.T, strict=True)]
        p_values = paired_p_values((table - tables[0])[:, 4::3], seed).tolist() if systems else None
        metrics = {}
        for at, metric in enumerate(METRICS):
            precision, recall, f1 = estimates[3 * at : 3 * at + 3]
            metrics[metric] = MetricResult(
                precision, recall, f1, p_values[at] if p_values else None
            )
        idiomaticity = used[name] / wanted[name] if wanted[name] else None
        words, sentences = table[:, :2].mean(axis=0).tolist()
        systems[name] = SystemResult(words, sentences, metrics, idiomaticity)
    return Evaluation(len(tables[0]), sorted(languages), systems)
