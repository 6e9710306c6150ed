"""PageRank on a graph known only by its product with a vector, so that none is ever stored."""

from collections.abc import Callable

import numpy as np

from extrait.arrays import FloatArray

DAMPING = 0.85
_TOLERANCE = 1e-6
# Each step shrinks the error by the damping at least, so this many reach the tolerance.
_MAX_STEPS = 100
_NO_EDGE = 1e-6


def pagerank(weights_dot: Callable[[FloatArray], FloatArray], restart: FloatArray) -> FloatArray:
    """Return the stationary distribution of a walk on symmetric weights.

    The walk jumps to a node in proportion to `restart`: at random, and from a node with no edge.
    """
    restart = restart / restart.sum()
    degrees = weights_dot(np.ones_like(restart))
    spread = DAMPING * (degrees > _NO_EDGE) / np.maximum(degrees, _NO_EDGE)
    ranks = restart
    for _ in range(_MAX_STEPS):
        walked = weights_dot(ranks * spread)
        ranks, previous = walked + (1 - walked.sum()) * restart, ranks
        if np.abs(ranks - previous).sum() < _TOLERANCE:
            break
    settled: FloatArray = ranks.clip(0)
    return settled
