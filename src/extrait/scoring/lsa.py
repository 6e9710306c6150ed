"""Latent semantic analysis.

Steinberger and Ježek, 2004, "Using Latent Semantic Analysis in Text Summarization and Summary
Evaluation". A sentence's score is its length in the space of the main topics: those whose
singular value is at least half the largest. A term weighs 1 in a sentence that holds it: with
counts, a sentence that repeats a word is a topic by itself.
"""

import numpy as np

from extrait.arrays import FloatArray
from extrait.scoring.scorer import FixedScores
from extrait.text.occurrences import SentenceTerms
from extrait.text.tokens import Tokens

MAX_TOPICS = 24
"""Only this many are sought, so that time and memory stay linear in the document."""
_POWER_STEPS = 6


def lsa(tokens: Tokens) -> FixedScores:
    counts = tokens.counts()
    squares, vectors = _topics(counts.with_values(np.ones_like(counts.values)))
    main = squares >= squares[-1] / 4 * (1 - 1e-9)
    return FixedScores(np.sqrt(np.maximum(vectors[:, main] ** 2 @ squares[main], 0.0)))


def _topics(counts: SentenceTerms) -> tuple[FloatArray, FloatArray]:
    """Return the largest squared singular values, rising, and their (sentences, topics) vectors.

    Subspace iteration: exact up to `MAX_TOPICS` sentences, and close on the main topics beyond.
    """
    size = counts.shape[0]
    image = np.random.default_rng(0).standard_normal((size, min(size, MAX_TOPICS)))
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(image)[0]
        image = np.stack([counts.gram_dot(column) for column in basis.T], axis=1)
    squares, rotation = np.linalg.eigh(basis.T @ image)
    return squares, basis @ rotation
