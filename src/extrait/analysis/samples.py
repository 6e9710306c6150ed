"""A few sentences with all their attention, for a person to look at."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from extrait.analysis.attention import Attention
from extrait.analysis.questions import coreference_questions, dependencies
from extrait.errors import OptionError
from extrait.reading.conllu import Parse

# Lines between more words than this cannot be told apart, and they grow with the square.
LONGEST_SAMPLE = 100
_SHORTEST_SAMPLE = 4
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|[^\s.,;:!?()\[\]«»\"“”'’]+['’]?|\S")


@dataclass(frozen=True)
class Sample:
    parse: Parse
    answers: list[tuple[str, int, int]]
    """The annotation: a relation, the word that is asked and a right answer."""
    percents: list[NDArray[np.uint8]]
    """For each model, (layers × heads, words, words)."""


def typed_sentence(text: str) -> Parse:
    spans = [token.span() for token in _TOKEN.finditer(text)]
    if not 2 <= len(spans) <= LONGEST_SAMPLE:
        raise OptionError(f"a --sentence takes 2 to {LONGEST_SAMPLE} words, not {len(spans)}.")
    return Parse(text, spans, [])


def first_sentences(parses: Iterable[Parse], count: int) -> list[Parse]:
    fitting = (it for it in parses if _SHORTEST_SAMPLE <= len(it.spans) <= LONGEST_SAMPLE)
    return list(islice(fitting, count))


def take_samples(
    models: Sequence[Attention], parses: Sequence[Parse], relations: Sequence[str]
) -> list[Sample]:
    """Return the sentences that fit every model's window."""
    samples = [Sample(parse, _answers(parse, relations), []) for parse in parses]
    for model in models:
        for at, attention in model.read(parses):
            samples[at].percents.append(np.rint(100 * attention).astype(np.uint8))
    return [sample for sample in samples if len(sample.percents) == len(models)]


def _answers(parse: Parse, relations: Sequence[str]) -> list[tuple[str, int, int]]:
    mentions = coreference_questions([(parse, 0)])
    tokens = mentions.positions.tolist()
    return list(dependencies(parse, relations)) + [
        (mentions.relations[at], tokens[mentions.asked[at]], tokens[answer])
        for at, answer in np.argwhere(mentions.answers)
    ]
