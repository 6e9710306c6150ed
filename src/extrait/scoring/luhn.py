"""Luhn's method.

Luhn, 1958, "The Automatic Creation of Literature Abstracts". Significant words are frequent but
not common ones. A cluster is a stretch between significant words with at most four others
between any two, and weighs the square of its significant words over its length. A sentence
scores as its best cluster.
"""

import numpy as np

from extrait.arrays import run_lengths
from extrait.scoring.scorer import FixedScores
from extrait.text.terms import is_stop_word
from extrait.text.tokens import Tokens

MAX_GAP = 4
MIN_COUNT, SENTENCES_A_COUNT = 2, 80
"""The paper leaves the lower cut-off open. A word used once is not frequent, and in a longer
document it takes more."""


def luhn(tokens: Tokens) -> FixedScores:
    terms = tokens.terms
    least = MIN_COUNT + tokens.size // SENTENCES_A_COUNT
    significant = (terms.counts >= least) & ~is_stop_word(terms.keys)
    places = np.flatnonzero(significant.take(terms.items))
    sentences = tokens.sentences.take(places)
    opens_cluster = (np.diff(places, prepend=0) > MAX_GAP + 1) | (
        np.diff(sentences, prepend=-1) > 0
    )
    firsts = np.flatnonzero(opens_cluster)
    sizes = run_lengths(firsts, len(places))
    lengths = places[firsts + sizes - 1] - places[firsts] + 1
    scores = np.zeros(tokens.size)
    np.maximum.at(scores, sentences[firsts], sizes**2 / lengths)
    return FixedScores(scores)
