"""Continuous LexRank.

Erkan and Radev, 2004, "LexRank: Graph-based Lexical Centrality as Salience in Text
Summarization". Edges are idf-modified cosines, a sentence's edge to itself included. Idf comes
from the document's own sentences, as there is no background corpus. So few sentences do not show
which words are common, and stop words are left out.
"""

import numpy as np

from extrait.scoring.pagerank import pagerank
from extrait.scoring.scorer import FixedScores
from extrait.text.tokens import Tokens


def lexrank(tokens: Tokens) -> FixedScores:
    counts = tokens.counts()
    idf = np.log(tokens.size / tokens.terms.sentence_frequencies)
    weights = counts.with_values(counts.values * idf.take(counts.columns)).unit_rows()
    return FixedScores(pagerank(weights.gram_dot, np.ones(tokens.size)))
