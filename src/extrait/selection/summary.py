"""From documents and a scorer to summaries."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

import numpy as np

from extrait.document import Document, Sentence, Summary
from extrait.errors import OptionError
from extrait.scoring.scorer import Gains, Manner, Scorer
from extrait.selection.candidates import Candidates
from extrait.selection.greedy import select
from extrait.selection.length import Budget, Length
from extrait.selection.query import Match, Steered, match_query
from extrait.selection.several import Combined
from extrait.text.analysis import Analysis
from extrait.text.characters import Characters
from extrait.text.hyphens import HyphenRejoiner
from extrait.text.language import UNKNOWN

SELECTIONS = {"readable": Manner.READABLE, "plain": Manner.PLAIN}


@dataclass(frozen=True)
class Request:
    """What kind of summary is wanted."""

    length: Length = field(default_factory=Length)
    query: str | None = None
    selection: str = "readable"

    def __post_init__(self) -> None:
        if self.selection not in list(SELECTIONS):
            raise OptionError(f'selection must be "readable" or "plain", not {self.selection!r}.')
        if not isinstance(self.query, str | None):
            raise OptionError(f"query must be text, not {self.query!r}.")


@dataclass(frozen=True)
class Scored:
    """The candidates of one summary, ready for selection."""

    candidates: Candidates
    budget: Budget
    gains: Gains
    match: Match | None
    notes: tuple[str, ...]


def make_summary(document: Document, scorer: Scorer, request: Request) -> Summary:
    return make_summaries([[document]], scorer, request)[0]


def make_summaries(
    groups: Sequence[Sequence[Document]], scorer: Scorer, request: Request
) -> list[Summary]:
    """Return one summary for each group of documents. All are analysed and scored at once."""
    orders = [_working_order(group) for group in groups]
    documents = [
        group[place] for group, order in zip(groups, orders, strict=True) for place in order
    ]
    if not documents:
        return [_summary(group, [], ()) for group in groups]
    analysis = Analysis(documents)
    manner = scorer.manner or SELECTIONS[request.selection]
    scored = iter(score(analysis, [len(order) for order in orders if order], scorer, request))
    summaries = []
    for group, order in zip(groups, orders, strict=True):
        each = next(scored) if order else None
        chosen = _choose(each, order, manner) if each else []
        summaries.append(_summary(group, chosen, each.notes if each else ()))
    return summaries


def score(
    analysis: Analysis, group_sizes: Sequence[int], scorer: Scorer, request: Request
) -> list[Scored]:
    """Score the groups of documents that an analysis is made of, and steer them to the query."""
    groups = list(pairwise([0, *accumulate(group_sizes)]))
    candidates = [Candidates(analysis, *group) for group in groups]
    budgets = [request.length.budget(each) for each in candidates]
    analysis.summary_words = [
        budget.words for budget, size in zip(budgets, group_sizes, strict=True) for _ in range(size)
    ]
    query = " ".join((request.query or "").split())
    matches = [match_query(each, query) if query else None for each in candidates]
    if scorer.reads_query:
        relevance = np.zeros(analysis.tokens.size)
        for each, match in zip(candidates, matches, strict=True):
            relevance[each.sentences] = match.own if match else 0
        analysis.tokens = replace(analysis.tokens, relevance=relevance)
    by_document = scorer.gains(analysis)
    scored = []
    for (first, end), each, budget, match in zip(groups, candidates, budgets, matches, strict=True):
        several = end - first > 1
        gains = Combined(each, by_document[first:end]) if several else by_document[first]
        if match and (several or not scorer.reads_query):
            gains = Steered(gains, match.relevance)
        unmatched = query and not match
        notes = (f'nothing matches the query "{query}", so it was ignored.',) if unmatched else ()
        scored.append(Scored(each, budget, gains, match, notes))
    return scored


def _working_order(group: Sequence[Document]) -> list[int]:
    """Working in the order of the texts, not of the arguments, gives the first no advantage."""
    filled = [place for place, document in enumerate(group) if document.spans]
    return sorted(filled, key=lambda place: (group[place].text, group[place].source or ""))


def _choose(scored: Scored, order: Sequence[int], manner: Manner) -> list[Sentence]:
    candidates, budget, gains = scored.candidates, scored.budget, scored.gains
    answers = scored.match.answers if scored.match else None

    def sentences(budget: Budget) -> list[Sentence]:
        found = []
        for each in select(candidates, gains, budget, manner, answers):
            place, index = candidates.locate(each)
            document = candidates.documents[place]
            found.append(document.sentence(index, gains.scores.item(each), order[place]))
        return sorted(found, key=lambda sentence: (sentence.document, sentence.index))

    if budget.in_words and candidates.word_counts.min() > budget.amount:
        return [_cut(each, budget.amount) for each in sentences(Budget(1, False, exact=True))]
    return sentences(budget)


def _cut(sentence: Sentence, words: int) -> Sentence:
    text = sentence.text[: Characters(sentence.text).counted_word_starts()[words]].rstrip()
    return replace(sentence, text=text, end=sentence.start + len(text), truncated=True)


def _summary(
    documents: Sequence[Document], sentences: Sequence[Sentence], notes: tuple[str, ...]
) -> Summary:
    rejoiners = [HyphenRejoiner(document.text) for document in documents]
    lines = [rejoiners[each.document].tidy(each.text) for each in sentences]
    longest = max(documents, key=lambda document: len(document.text), default=None)
    return Summary(
        "\n".join(lines),
        tuple(sentences),
        longest.language if longest else UNKNOWN,
        tuple(documents),
        (*(note for document in documents for note in document.notes), *notes),
    )
