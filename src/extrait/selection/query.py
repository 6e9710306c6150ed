"""Steering a summary to a question or a topic."""

from collections.abc import Sequence

import numpy as np

from extrait.arrays import FloatArray
from extrait.scoring.scorer import Gains
from extrait.selection.candidates import Candidates
from extrait.text.analysis import Analysis
from extrait.text.characters import split_words
from extrait.text.language import get_language
from extrait.text.terms import stem, strip_accents

# BM25's usual constants.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
# An answer often lies near the sentence that names the topic, not in it.
_CONTEXT_SENTENCES = 20
# What is off the topic keeps its order, far behind.
_OFF_TOPIC = 1e-3
# The share of the best gain that any sentence has: a method's zero must not hide an answer.
_FLOOR = 0.1
# An answer matches at least this well, against the best match.
_ANSWER_SHARE = 0.5


def apply_query(candidates: Candidates, query: str) -> FloatArray | None:
    """Mark the candidates' answers and return their relevance, or None if nothing matches."""
    matches = bm25(candidates.analyses, query)
    if not matches.any():
        return None
    candidates.answers = matches >= _ANSWER_SHARE * matches.max()
    relevance = _relevance(matches, candidates.starts)
    for analysis, start in zip(candidates.analyses, candidates.starts, strict=False):
        analysis.relevance = relevance[start : start + analysis.size]
    return relevance


def bm25(analyses: Sequence[Analysis], query: str) -> FloatArray:
    """Return the BM25 score of each sentence of all the documents."""
    words = list(dict.fromkeys(split_words(query)))
    sizes = np.cumsum([0, *(analysis.size for analysis in analyses)])
    lengths = np.concatenate([analysis.term_counts for analysis in analyses])
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / lengths.mean())
    matches = [_matching_terms(analysis, words) for analysis in analyses]
    scores = np.zeros(sizes[-1])
    for word in words:
        counts = np.zeros(sizes[-1])
        for analysis, start, terms in zip(analyses, sizes, matches, strict=False):
            if word in terms:
                found = np.isin(analysis.token_keys, terms[word])
                counts[start : start + analysis.size] = analysis.sum_by_sentence(found)
        holding = np.count_nonzero(counts)
        idf = np.log1p((len(counts) - holding + 0.5) / (holding + 0.5))
        scores += idf * counts * (_SATURATION + 1) / (counts + damping)
    return scores


def _relevance(matches: FloatArray, starts: Sequence[int]) -> FloatArray:
    """Return, from 0 to 1, each sentence's own match together with that of its surroundings."""
    reach = 3 * _CONTEXT_SENTENCES
    kernel = np.exp(-np.abs(np.arange(-reach, reach + 1)) / _CONTEXT_SENTENCES)
    context = np.concatenate(
        [np.convolve(part, kernel)[reach:-reach] for part in np.split(matches, starts[1:-1])]
    )
    blended: FloatArray = matches / matches.max() + context / context.max()
    blended /= blended.max()
    return blended


class Steered:
    """Any scorer's gains, weighted by relevance to the query."""

    def __init__(self, gains: Gains, relevance: FloatArray) -> None:
        self._gains = gains
        self._weights = relevance + _OFF_TOPIC
        self.additive = gains.additive
        self.scores: FloatArray = gains.scores * relevance

    def current(self) -> FloatArray:
        gains = self._gains.current()
        steered: FloatArray = (gains + _FLOOR * gains.max()) * self._weights
        return steered

    def take(self, sentence: int) -> None:
        self._gains.take(sentence)


def _matching_terms(analysis: Analysis, words: Sequence[str]) -> dict[str, list[int]]:
    """Return, for each word of the query, the keys of the document's terms that match it."""
    language = analysis.document.language
    stop_words = {strip_accents(word) for word in get_language(language).stop_words}
    topical = [word for word in words if strip_accents(word) not in stop_words] or words
    wanted: dict[str, list[str]] = {}
    for word in topical:
        for form in _forms(word, language):
            wanted.setdefault(form, []).append(word)
    initials = {form[:1] for form in wanted}
    found: dict[str, list[int]] = {}
    for word, key in dict(zip(analysis.words, analysis.keys.tolist(), strict=True)).items():
        if strip_accents(word[0])[:1] in initials:
            for form in _forms(word, language) & wanted.keys():
                for asked in wanted[form]:
                    found.setdefault(asked, []).append(key)
    return found


def _forms(word: str, language: str) -> set[str]:
    """Stemmers expect accents, which users leave out: stem both with them and without."""
    return {strip_accents(stem(word, language)), strip_accents(stem(strip_accents(word), language))}
