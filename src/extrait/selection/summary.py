"""From documents and a scorer to a summary."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from extrait.document import Document, Sentence, Summary
from extrait.errors import OptionError
from extrait.scoring.scorer import Gains, Manner, Scorer
from extrait.selection.candidates import Candidates
from extrait.selection.greedy import select
from extrait.selection.length import Budget, Length
from extrait.selection.query import Steered, apply_query
from extrait.selection.several import Combined
from extrait.text.analysis import Analysis
from extrait.text.characters import Characters
from extrait.text.hyphens import hyphen_rejoiner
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


def make_summary(documents: Sequence[Document], scorer: Scorer, request: Request) -> Summary:
    # Working in the order of the texts, not of the arguments, gives the first no advantage.
    order = [place for place, document in enumerate(documents) if document.spans]
    order.sort(key=lambda place: (documents[place].text, documents[place].source or ""))
    notes = [note for document in documents for note in document.notes]
    if not order:
        language = documents[0].language if documents else UNKNOWN
        return Summary("", (), language, tuple(documents), tuple(notes))
    candidates = Candidates([Analysis(documents[place]) for place in order])
    gains = compute_gains(candidates, scorer, request.query, notes)
    budget = request.length.budget(int(candidates.word_counts.sum()))
    manner = scorer.manner or SELECTIONS[request.selection]

    def sentence(candidate: int) -> Sentence:
        document, index = candidates.locate(candidate)
        found = documents[order[document]].sentence(index, float(gains.scores[candidate]))
        return replace(found, document=order[document]) if order[document] else found

    chosen = [sentence(each) for each in select(candidates, gains, budget, manner)]
    if not chosen and budget.in_words and candidates.word_counts.min() > budget.amount:
        best = select(candidates, gains, Budget(1, in_words=False, exact=True), manner)
        chosen = [_cut(sentence(each), budget.amount) for each in best]
    chosen.sort(key=lambda each: (each.document, each.index))
    language = max((documents[place] for place in order), key=lambda each: len(each.text)).language
    return Summary(
        _tidy(chosen, documents), tuple(chosen), language, tuple(documents), tuple(notes)
    )


def compute_gains(
    candidates: Candidates, scorer: Scorer, query: str | None, notes: list[str]
) -> Gains:
    """Score the candidates and steer them to the query; add to `notes` if it matches nothing."""
    query = " ".join((query or "").split())
    relevance = apply_query(candidates, query) if query else None
    if query and relevance is None:
        notes.append(f'nothing matches the query "{query}", so it was ignored.')
    each = [scorer.gains(analysis) for analysis in candidates.analyses]
    gains = each[0] if len(each) == 1 else Combined(candidates, each)
    if relevance is None or (scorer.reads_query and len(each) == 1):
        return gains
    return Steered(gains, relevance)


def _cut(sentence: Sentence, words: int) -> Sentence:
    text = sentence.text[: Characters.of(sentence.text).counted_word_starts()[words]].rstrip()
    return replace(sentence, text=text, end=sentence.start + len(text), truncated=True)


def _tidy(sentences: Sequence[Sentence], documents: Sequence[Document]) -> str:
    rejoiners = {
        place: hyphen_rejoiner(documents[place].text)
        for place in {sentence.document for sentence in sentences}
    }
    return "\n".join(" ".join(rejoiners[each.document](each.text).split()) for each in sentences)
