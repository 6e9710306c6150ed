"""Bootstrap intervals, and the paired test between two systems."""

from dataclasses import dataclass

import numpy as np

from extrait.arrays import FloatArray

RESAMPLES = 1000
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    """A mean over documents, with its percentile bootstrap interval."""

    mean: float
    low: float
    high: float


def resampled_means(values: FloatArray, seed: int) -> FloatArray:
    """(documents, columns) → (RESAMPLES, columns). All columns share each resample."""
    random, size = np.random.default_rng(seed), len(values)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return np.stack([counts @ values for counts in draws]) / size


def estimate(values: FloatArray, means: FloatArray) -> Estimate:
    low, high = np.quantile(means, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Estimate(float(values.mean()), float(low), float(high))


def paired_p_values(differences: FloatArray, seed: int) -> FloatArray:
    """(documents, columns) → (columns,): two-sided p of the paired randomization test.

    Were two systems alike, each document's difference would as likely have the other sign.
    """
    random = np.random.default_rng(seed)
    seen = np.abs(differences.sum(axis=0)) - 1e-12
    as_large = np.ones(differences.shape[1])
    for _ in range(RESAMPLES):
        as_large += np.abs(random.choice((-1.0, 1.0), len(differences)) @ differences) >= seen
    return as_large / (RESAMPLES + 1)
