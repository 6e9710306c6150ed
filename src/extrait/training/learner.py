"""What the one training loop asks of an architecture."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import torch

from extrait.arrays import Arrays
from extrait.models.folder import Model
from extrait.text.analysis import Analysis
from extrait.training.examples import Examples


class Learner(Protocol):
    parameters: dict[str, torch.nn.Parameter]
    """Empty until `start`."""

    def preparation(self) -> dict[str, Any]:
        """Return the settings on which `prepare` depends."""

    def prepare(self, analysis: Analysis, reference: str) -> Arrays:
        """Return a document's inputs and labels."""

    def start(self, corpora: Sequence[Examples]) -> torch.optim.Optimizer:
        """Make the first parameters, and their optimizer with each group's peak learning rate."""

    def loss(self, examples: Sequence[Arrays], random: np.random.Generator) -> torch.Tensor: ...

    def model(self) -> Model:
        """Return the model as it is now, as it would be saved."""
