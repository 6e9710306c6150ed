"""A model's loss on one document, given the logits of its sentences."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from extrait.arrays import Arrays
from extrait.training.examples import unpack
from extrait.training.labels import LABELS
from extrait.training.recipe import Settings
from extrait.training.recurrent_examples import reward

Random = np.random.Generator


def cross_entropy(logits: Tensor, example: Arrays, settings: Settings, random: Random) -> Tensor:
    labels = torch.tensor(example["labels"], dtype=logits.dtype, device=logits.device)
    return functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum")


def refresh(logits: Tensor, example: Arrays, settings: Settings, random: Random) -> Tensor:
    """REINFORCE on one of the best extracts, which stand in for samples of the model's own."""
    drawn = random.integers(len(example["rewards"]))
    entropy = cross_entropy(logits, {"labels": example["extracts"][drawn]}, settings, random)
    return float(example["rewards"][drawn]) * entropy


def bandit(logits: Tensor, example: Arrays, settings: Settings, random: Random) -> Tensor:
    """REINFORCE on extracts drawn without replacement, with the greedy extract as baseline."""
    reference, *sentences = unpack(example["texts"])
    [language] = unpack(example["language"])
    samples, epsilon = settings["bandit.samples"], settings["bandit.epsilon"]
    size = min(settings["extracts.sentences"], len(logits))
    affinities = logits.sigmoid() + 1e-12
    left, rows = np.ones((samples, len(logits)), np.float32), np.arange(samples)
    log_chances = logits.new_zeros(samples)
    for step in range(size):
        available = torch.tensor(left, device=logits.device)
        weights = affinities * available
        chances = (1 - epsilon) * weights / weights.sum(1, keepdim=True)
        chances = chances + epsilon * available / (len(logits) - step)
        cumulative = chances.detach().double().cumsum(1).cpu().numpy()
        drawn = (cumulative > random.random((samples, 1)) * cumulative[:, -1:]).argmax(1)
        log_chances = log_chances + chances[rows, drawn].log()
        left[rows, drawn] = 0

    def reward_of(places: list[int]) -> float:
        return reward([sentences[place] for place in sorted(places)], reference, language)

    baseline = reward_of(logits.topk(size).indices.tolist())
    advantages = [reward_of(np.flatnonzero(row == 0).tolist()) - baseline for row in left]
    return -(logits.new_tensor(advantages) * log_chances).mean()


LOSSES: dict[str, Callable[[Tensor, Arrays, Settings, Random], Tensor]] = {
    **dict.fromkeys(LABELS, cross_entropy),
    "refresh": refresh,
    "bandit": bandit,
}
