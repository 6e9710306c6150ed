"""What the one training loop asks of a model, and what a run asks besides of a summarizer."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
import torch

from extrait.arrays import Arrays
from extrait.models.folder import Model
from extrait.scoring.scorer import Scorer
from extrait.training.examples import Examples
from extrait.training.workshop import Workshop


class Lesson(NamedTuple):
    example: Arrays
    random: np.random.Generator
    """Its own, so that sharing a batch among processes changes no draw."""


class Trainee(Protocol):
    parameters: dict[str, torch.nn.Parameter]
    """Those that are trained; empty until `start`."""
    notes: list[str]
    """What `start` found out, for the log and the card."""

    def start(self, corpora: Sequence[Examples], workshop: Workshop) -> torch.optim.Optimizer:
        """Make the first parameters, and their optimizer with each group's peak learning rate."""

    def loss(self, lessons: Sequence[Lesson], done: float) -> torch.Tensor:
        """Return the loss summed over examples, when this share of the run is done."""


class Learner(Trainee, Protocol):
    prepare: partial[Arrays]
    """From a document and its reference to an example, with its "length" for batching.

    It runs in other processes, and its bound arguments are the key to cached examples.
    """

    def model(self) -> Model:
        """Return the model as it is now, as it would be saved."""

    def scorer(self) -> Scorer:
        """Return the model as it is now, for validation."""
        return self.model().scorer()
