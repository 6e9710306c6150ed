"""A trained recurrent model as a scorer."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from extrait.arrays import Arrays, FloatArray, IntArray, places_in
from extrait.neural.network import Network
from extrait.scoring.scorer import FixedScores
from extrait.text.analysis import Analysis
from extrait.text.characters import WORD_HASHING

WINDOW = 512
"""Longer documents are read in windows of this many sentences: attention compares all pairs."""
_CONTEXT = 64
"""Each window takes in this many sentences more on each side, which it does not score."""


def load_network(config: Mapping[str, Any], weights: Arrays) -> Network:
    if config["word_hashing"] != WORD_HASHING:
        raise ValueError(f"unknown word_hashing {config['word_hashing']!r}")
    tensors = {
        name: torch.tensor(values, dtype=torch.float32)
        for name, values in weights.items()
        if name != "vocabulary"
    }
    network = Network(config, tensors["vectors"])
    network.load_state_dict(tensors)
    return network


class RecurrentModel:
    """Scores on the CPU, a document at a time, so that a batch cannot change a result."""

    def __init__(self, config: Mapping[str, Any], weights: Arrays) -> None:
        self._vocabulary = weights["vocabulary"]
        self._network = load_network(config, weights).eval()

    def __call__(self, analysis: Analysis) -> list[FixedScores]:
        words, tokens = places_in(self._vocabulary, analysis.token_hashes), analysis.tokens
        return [
            FixedScores(self._scores(words, tokens.bounds[first : end + 1]))
            for first, end in pairwise(tokens.document_bounds.tolist())
        ]

    def _scores(self, words: IntArray, bounds: IntArray) -> FloatArray:
        size, scores = len(bounds) - 1, []
        for start in range(0, size, WINDOW):
            first, end = max(start - _CONTEXT, 0), min(start + WINDOW + _CONTEXT, size)
            with torch.inference_mode():
                logits = self._network(
                    torch.from_numpy(words[bounds[first] : bounds[end]]),
                    torch.from_numpy(np.diff(bounds[first : end + 1])),
                    torch.tensor([end - first]),
                )
            scores.append(logits[start - first :][:WINDOW].double().sigmoid().numpy())
        return np.concatenate(scores)
