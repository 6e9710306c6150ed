"""PositionRank.

Florescu and Caragea, 2017, "PositionRank: An Unsupervised Approach to Keyphrase Extraction from
Scholarly Documents". Words that occur near each other are linked, and the walk restarts at a
word in proportion to the sum of its inverse positions. The paper keeps nouns and adjectives,
and scores a phrase by the sum over its words; here all but stop words are kept, and a sentence
is scored by the sum over its distinct terms.
"""

import numpy as np

from extrait.arrays import FloatArray
from extrait.scoring.pagerank import pagerank
from extrait.scoring.scorer import FixedScores
from extrait.text.terms import is_stop_word
from extrait.text.tokens import Tokens

WINDOW = 10
"""Two words are linked when a window of this many contiguous words holds both."""


def positionrank(tokens: Tokens) -> FixedScores:
    terms, size = tokens.terms.items, len(tokens.terms.keys)
    kept = ~is_stop_word(tokens.keys)
    if not kept.any():
        return FixedScores(np.zeros(tokens.size))

    def by_term(by_token: FloatArray) -> FloatArray:
        return np.bincount(terms, by_token * kept, size).astype(np.float64)

    # How often a term lies within its own window, its own place included: those are no edges.
    itself = np.ones(len(terms))
    for gap in range(1, WINDOW):
        itself[gap:] += 2 * (terms[gap:] == terms[:-gap])
    loops = by_term(itself)

    def cooccurrence_dot(ranks: FloatArray) -> FloatArray:
        running = np.pad(ranks.take(terms) * kept, (WINDOW, WINDOW - 1)).cumsum()
        return by_term(running[2 * WINDOW - 1 :] - running[: len(terms)]) - loops * ranks

    ranks = pagerank(cooccurrence_dot, by_term(1 / np.arange(1, len(terms) + 1)))
    return FixedScores(tokens.sum_by_sentence(ranks.take(terms) * (tokens.terms.repeats == 0)))
