"""TextRank, and its variant that follows a query.

Mihalcea and Tarau, 2004, "TextRank: Bringing Order into Texts". An edge is the number of terms
that two sentences share, stop words aside, over the sum of the logarithms of their lengths.

Kazemi, Pérez-Rosas and Mihalcea, 2020, "Biased TextRank: Unsupervised Graph-Based Content
Extraction", restart the walk at the sentences most like the query. They measure likeness with
sentence embeddings; here it is measured with words.
"""

from collections.abc import Callable

import numpy as np

from extrait.arrays import FloatArray
from extrait.scoring.pagerank import pagerank
from extrait.scoring.scorer import FixedScores
from extrait.text.tokens import Tokens

_NEGLIGIBLE = 1e-7


def textrank(tokens: Tokens) -> FixedScores:
    return FixedScores(pagerank(_similarity(tokens), np.ones(tokens.size)))


def biased_textrank(tokens: Tokens) -> FixedScores:
    if tokens.relevance is None or not tokens.relevance.any():
        return textrank(tokens)
    return FixedScores(pagerank(_similarity(tokens), tokens.relevance))


def _similarity(tokens: Tokens) -> Callable[[FloatArray], FloatArray]:
    """Return the product of the n × n edge weights with a vector, in linear time.

    1 / (log a + log b) is, to rounding, a sum of a few products f(a) f(b): those of the
    eigenvectors of its small table over the distinct lengths.
    """
    counts = tokens.counts()
    holds = counts.with_values(np.ones_like(counts.values))
    # Two one-word sentences would divide by zero.
    lengths, length_of = np.unique(np.maximum(tokens.lengths, 2), return_inverse=True)
    logs = np.log(lengths)
    values, vectors = np.linalg.eigh(1 / (logs[:, None] + logs))
    kept = values > _NEGLIGIBLE * values[-1]
    factors = (vectors[:, kept] * np.sqrt(values[kept])).T[:, length_of]  # (few, sentences)
    to_itself = holds.row_sums(holds.values) * (factors**2).sum(axis=0)

    def dot(ranks: FloatArray) -> FloatArray:
        product: FloatArray = -to_itself * ranks
        for factor in factors:
            product += factor * holds.gram_dot(factor * ranks)
        return product

    return dot
