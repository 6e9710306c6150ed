"""Steering a summary to a question or a topic."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extrait.arrays import BoolArray, FloatArray
from extrait.document import Document
from extrait.scoring.scorer import Gains
from extrait.selection.candidates import Candidates
from extrait.text.characters import split_words
from extrait.text.language import get_language
from extrait.text.terms import stems, strip_accents, text_keys

# BM25's usual constants.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
# An answer often lies near the sentence that names the topic, not in it.
_CONTEXT_SENTENCES = 20
# What is off the topic keeps its order, far behind.
_OFF_TOPIC = 1e-3
# The share of the best gain that any sentence has: a method's zero must not hide an answer.
_FLOOR = 0.02
# The power of relevance that weighs a gain. At 1, what is salient outweighs what was asked.
_SHARPNESS = 3
# An answer matches at least this well, against the best match.
_ANSWER_SHARE = 0.5


@dataclass(frozen=True)
class Match:
    """How each candidate bears on a query."""

    own: FloatArray
    """From 0 to 1: how well its own words match."""
    relevance: FloatArray
    """From 0 to 1: that, together with the match of its surroundings."""

    @property
    def answers(self) -> BoolArray:
        return self.own >= _ANSWER_SHARE


def match_query(candidates: Candidates, query: str) -> Match | None:
    """Return None if no word of the query is in any sentence."""
    scores = bm25(candidates, query)
    if not scores.any():
        return None
    reach = 3 * _CONTEXT_SENTENCES
    kernel = np.exp(-np.abs(np.arange(-reach, reach + 1)) / _CONTEXT_SENTENCES)
    parts = np.split(scores, candidates.starts[1:-1])
    context = np.concatenate([np.convolve(part, kernel)[reach:-reach] for part in parts])
    own = scores / scores.max()
    relevance = own + context / context.max()
    return Match(own, relevance / relevance.max())


def bm25(candidates: Candidates, query: str) -> FloatArray:
    tokens, words = candidates.tokens, list(dict.fromkeys(split_words(query)))
    lengths = tokens.lengths / tokens.lengths.mean()
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths)
    matches = [_matching_terms(document, words) for document in candidates.documents]
    scores = np.zeros(tokens.size)
    for word in words:
        keys = [key for terms in matches for key in terms.get(word, ())]
        if keys:
            counts = tokens.sum_by_sentence(np.isin(tokens.keys, list(set(keys))))
            holding = np.count_nonzero(counts)
            idf = np.log1p((tokens.size - holding + 0.5) / (holding + 0.5))
            scores += idf * counts * (_SATURATION + 1) / (counts + damping)
    return scores


class Steered:
    """Any scorer's gains, weighted by relevance to the query."""

    def __init__(self, gains: Gains, relevance: FloatArray) -> None:
        self._gains = gains
        self._weights = relevance**_SHARPNESS + _OFF_TOPIC
        self.additive = gains.additive
        self.scores: FloatArray = (gains.scores + _FLOOR * gains.scores.max()) * self._weights

    def current(self) -> FloatArray:
        gains = self._gains.current()
        steered: FloatArray = (gains + _FLOOR * (gains.max() or 1)) * self._weights
        return steered

    def take(self, sentence: int) -> None:
        self._gains.take(sentence)


def _matching_terms(document: Document, words: Sequence[str]) -> dict[str, list[int]]:
    """Return, for each word of the query, the keys of the document's terms that match it."""
    language = document.language
    stop_words = {strip_accents(word) for word in get_language(language).stop_words}
    topical = [word for word in words if strip_accents(word) not in stop_words] or words
    wanted: dict[str, list[str]] = {}
    for word, forms in zip(topical, _forms(topical, language), strict=True):
        for form in forms:
            wanted.setdefault(form, []).append(word)
    initials = {form[:1] for form in wanted}
    near = [
        word for word in set(split_words(document.text)) if strip_accents(word[0])[:1] in initials
    ]
    keys = text_keys(" ".join(near), language).tolist()
    found: dict[str, list[int]] = {}
    for key, forms in zip(keys, _forms(near, language), strict=True):
        for form in forms & wanted.keys():
            for word in wanted[form]:
                found.setdefault(word, []).append(key)
    return found


def _forms(words: Sequence[str], language: str) -> list[set[str]]:
    """Stemmers expect accents, which users leave out: stem both with them and without."""
    both = stems(words, language), stems([strip_accents(word) for word in words], language)
    return [set(map(strip_accents, pair)) for pair in zip(*both, strict=True)]
