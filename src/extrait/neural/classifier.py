"""The sentence classifier that sits on a transformer (Laifa, Gautier and Cruz, section 3.2)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from extrait.neural.windows import POOLINGS

_PLACE_FEATURES = 6
# A few features among hundreds would otherwise be learnt far more slowly than the vector.
_PLACE_SCALE = 4.0


class Classifier(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int, pooling: str, hidden: int, dropout: float) -> None:
        """With no hidden units it is linear."""
        super().__init__()
        self._pooling = POOLINGS.index(pooling)
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.dropout = nn.Dropout(dropout)
        inputs = width + _PLACE_FEATURES
        self.hidden = nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU()) if hidden else None
        self.output = nn.Linear(hidden or inputs, 1)
        if not hidden:
            # A low learning rate would never undo a random start.
            nn.init.zeros_(self.output.weight)

    def calibrate(self, vectors: Tensor, share_chosen: float) -> None:
        """Standardize on a sample, since a transformer's vectors all point much the same way."""
        deviation, mean = torch.std_mean(vectors[:, self._pooling], dim=0, correction=0)
        self.mean, self.deviation = mean, deviation + 1e-3
        nn.init.constant_(self.output.bias, torch.tensor(share_chosen).logit(1e-3).item())

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """One document's (sentences, poolings, width) and lengths in characters → logits"""
        own = (vectors[:, self._pooling] - self.mean) / self.deviation
        places = torch.arange(len(own), device=own.device).float()
        features = [
            2 * places / len(own) - 1,
            (places + 1) ** -1,
            (places + 1).log() / 2 - 1,
            (len(own) - places).log() / 2 - 1,
            lengths.log() - 5,
            4 * functional.cosine_similarity(own, own.mean(0, keepdim=True)),
        ]
        inputs = torch.cat([self.dropout(own), _PLACE_SCALE * torch.stack(features, 1)], dim=1)
        logits: Tensor = self.output(self.hidden(inputs) if self.hidden else inputs)
        return logits[:, 0].float()
