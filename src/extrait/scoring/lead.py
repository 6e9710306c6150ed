"""Lead: the first sentences."""

import numpy as np

from extrait.scoring.scorer import FixedScores
from extrait.text.analysis import Analysis


def lead(analysis: Analysis) -> FixedScores:
    return FixedScores(1 / np.arange(1, analysis.size + 1))
