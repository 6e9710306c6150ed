"""What heads are asked: which word does this one depend on, or refer back to?"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from extrait.arrays import BoolArray, FloatArray, IntArray
from extrait.document import Span
from extrait.reading.conllu import Parse

COREFERENCE, PRONOUNS = "coref", "coref:pronoun"
DIRECTIONS = ("from", "to")
"""A head answers with the word that gets most attention from the one asked, or gives most to it."""
OFFSETS = np.array([sign * step for step in range(1, 11) for sign in (1, -1)])


@dataclass(frozen=True)
class Questions:
    """Q questions on the W words of a text."""

    text: str
    spans: Sequence[Span]
    relations: list[str]
    asked: IntArray
    """(Q,)"""
    candidates: BoolArray
    """(Q, W)"""
    answers: BoolArray
    """(Q, W)"""
    positions: IntArray
    """(W,) each word's place among all the text's tokens."""
    parts: IntArray
    """(Q,) 0 where a question serves to choose a head, 1 where it scores that head."""
    guesses: dict[str, IntArray] = field(default_factory=dict)
    """(Q,) the answers of other baselines than fixed offsets."""

    def hits(self, picks: IntArray) -> BoolArray:
        """(…, Q) → (…, Q)"""
        return self.answers[np.arange(len(self.asked)), picks]

    def offset_hits(self) -> BoolArray:
        """(OFFSETS, Q)"""
        distances = self.positions - self.positions[self.asked, None]
        return np.asarray((self.answers & (distances == OFFSETS[:, None, None])).any(axis=2))


def strongest(attention: FloatArray, asked: IntArray, candidates: BoolArray) -> IntArray:
    """(heads, W, W) → (DIRECTIONS × heads, Q): the candidate that each head links to each word."""
    both = np.concatenate([attention[:, asked], attention.transpose(0, 2, 1)[:, asked]])
    picks: IntArray = np.where(candidates, both, -1).argmax(axis=2)
    return picks


def all_but(asked: IntArray, words: int) -> BoolArray:
    others: BoolArray = asked[:, None] != np.arange(words)
    return others


def dependencies(parse: Parse, relations: Collection[str]) -> Iterator[tuple[str, int, int]]:
    """Yield the relation, dependent's token and governor's token of each arc that is wanted.

    "nsubj" takes in "nsubj:pass". An arc inside one token ("auquel") cannot be asked.
    """
    for word in parse.words:
        if (
            word.governor is not None
            and (governor := parse.words[word.governor].token) != word.token
        ):
            for name in dict.fromkeys([word.relation.partition(":")[0], word.relation]):
                if name in relations:
                    yield name, word.token, governor


def syntax_questions(parse: Parse, relations: Collection[str], part: int) -> Questions:
    arcs = list(dependencies(parse, relations))
    asked, governors = np.array([arc[1:] for arc in arcs], np.int64).reshape(-1, 2).T
    words = len(parse.spans)
    return Questions(
        parse.text,
        parse.spans,
        [relation for relation, _, _ in arcs],
        asked,
        all_but(asked, words),
        ~all_but(governors, words),
        np.arange(words),
        np.full(len(arcs), part),
    )


def coreference_questions(passage: Sequence[tuple[Parse, int]]) -> Questions:
    """Ask, of each mention with an antecedent in some sentences, which earlier mention that is.

    A mention stands for its syntactic head, and any earlier mention of its entity is right.
    """
    text, offset = "", 0
    entities: dict[int, set[str]] = {}  # by token: "Ann and Bob" has the head of "Ann"
    described: dict[int, tuple[Span, str, int]] = {}
    for parse, part in passage:
        for entity, at in parse.mentions:
            word = parse.words[at]
            start, end = parse.spans[word.token]
            entities.setdefault(offset + word.token, set()).add(entity)
            described[offset + word.token] = (len(text) + start, len(text) + end), word.tag, part
        text, offset = f"{text}{parse.text} ", offset + len(parse.spans)
    positions = sorted(entities)
    spans = [described[position][0] for position in positions]
    forms = np.array([text[start:end].casefold() for start, end in spans])
    size = len(positions)
    earlier = np.tri(size, k=-1, dtype=bool)
    shared = [not entities[one].isdisjoint(entities[two]) for one in positions for two in positions]
    answers = np.array(shared, bool).reshape(size, size) & earlier
    questions = [
        (relation, at)
        for at in answers.any(axis=1).nonzero()[0].tolist()
        for relation in (COREFERENCE, PRONOUNS)
        if relation == COREFERENCE or described[positions[at]][1] in ("PRON", "DET")
    ]
    asked = np.array([at for _, at in questions], np.int64)
    twins = np.where(earlier[asked] & (forms[asked, None] == forms), np.arange(size), -1)
    nearest_twin = twins.max(axis=1, initial=-1)
    return Questions(
        text.rstrip(),
        spans,
        [relation for relation, _ in questions],
        asked,
        earlier[asked],
        answers[asked],
        np.array(positions),
        np.array([described[positions[at]][2] for at in asked], np.int64),
        {
            "nearest_mention": asked - 1,
            "same_word": np.where(nearest_twin < 0, asked - 1, nearest_twin),
        },
    )
