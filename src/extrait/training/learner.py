"""What the one training loop asks of an architecture."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
import torch

from extrait.arrays import Arrays
from extrait.models.folder import Model
from extrait.training.examples import Examples


class Lesson(NamedTuple):
    example: Arrays
    random: np.random.Generator
    """Its own, so that sharing a batch among processes changes no draw."""


class Learner(Protocol):
    prepare: partial[Arrays]
    """From a document and its reference to an example, whose "tokens" give its length.

    It runs in other processes, and its bound arguments are the key to cached examples.
    """
    parameters: dict[str, torch.nn.Parameter]
    """Those that are trained; empty until `start`."""
    notes: list[str]
    """What `start` found out, for the log and the card."""

    def start(self, corpora: Sequence[Examples], device: torch.device) -> torch.optim.Optimizer:
        """Make the first parameters, and their optimizer with each group's peak learning rate."""

    def loss(self, lessons: Sequence[Lesson], done: float) -> torch.Tensor:
        """Return the loss summed over documents, when this share of the run is done."""

    def model(self) -> Model:
        """Return the model as it is now, as it would be saved."""
