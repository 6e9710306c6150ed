"""Lead: the first sentences."""

import numpy as np

from extrait.scoring.scorer import FixedScores
from extrait.text.tokens import Tokens


def lead(tokens: Tokens) -> FixedScores:
    return FixedScores(1 / np.arange(1, tokens.size + 1))
