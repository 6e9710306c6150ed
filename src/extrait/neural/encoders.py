"""Encoders: from each sentence's word vectors to one vector."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from extrait.neural.gru import GRU
from extrait.neural.sequences import BothWays, within

# Sentences are padded in groups of like length, since padding costs as much as words do.
_SENTENCES_A_GROUP = 96


class Encoder(nn.Module):
    width: int

    def forward(self, vectors: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        """Return (sentences, width), given the rows in `vectors` of all their words end to end."""
        starts, order = lengths.cumsum(0) - lengths, lengths.argsort(stable=True)
        encoded = []
        for group in torch.split(order, _SENTENCES_A_GROUP):
            steps = torch.arange(int(lengths[group[-1]]), device=words.device)
            real = within(lengths[group], len(steps))
            rows = words[(starts[group, None] + steps) * real]
            encoded.append(self.encode(functional.embedding(rows, vectors) * real[..., None], real))
        return torch.cat(encoded)[order.argsort()]

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        """(sentences, steps, size) padded with zeros, and where it is not → (sentences, width)"""
        raise NotImplementedError


class Average(Encoder):
    """The mean of the word vectors (Shimirwa and Xu, equation 4). It needs no padding."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.width = size

    def forward(self, vectors: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        return functional.embedding_bag(words, vectors, lengths.cumsum(0) - lengths, mode="mean")


class GRUEnds(Encoder):
    """The last states of a bidirectional GRU (Shimirwa and Xu, equations 1 to 3)."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__()
        self.width, self.layer = 2 * hidden, BothWays(GRU, size, hidden)

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        return torch.cat(self.layer(words, real.sum(1))[1], dim=1)


class LSTMMean(Encoder):
    """The mean state of a bidirectional LSTM (Dong et al. 2018)."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__()
        self.width, self.layer = 2 * hidden, BothWays(nn.LSTM, size, hidden)

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        states: Tensor = self.layer(words, real.sum(1))[0]
        return (states * real[..., None]).sum(1) / real.sum(1, keepdim=True)


class Convolution(Encoder):
    """Filters of several widths, each pooled by its maximum over the sentence.

    Cheng and Lapata (2016) sum what the widths give; Narayan et al. (2018) join it.
    """

    def __init__(self, size: int, hidden: int, widths: Sequence[int], *, summed: bool) -> None:
        super().__init__()
        self.width, self.widths, self.summed = (
            hidden * (1 if summed else len(widths)),
            widths,
            summed,
        )
        self.filters = nn.ModuleList(nn.Conv1d(size, hidden, width) for width in widths)

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        pooled = [
            filters(functional.pad(words.transpose(1, 2), (0, width - 1)))
            .masked_fill(~real[:, None], -torch.inf)
            .max(dim=2)
            .values.tanh()
            for filters, width in zip(self.filters, self.widths, strict=True)
        ]
        return torch.stack(pooled).sum(0) if self.summed else torch.cat(pooled, dim=1)


ENCODERS: dict[str, Callable[[int, int, Sequence[int]], Encoder]] = {
    "average": lambda size, hidden, widths: Average(size),
    "gru": lambda size, hidden, widths: GRUEnds(size, hidden),
    "lstm": lambda size, hidden, widths: LSTMMean(size, hidden),
    "convolution": lambda *sizes: Convolution(*sizes, summed=False),
    "summed-convolution": lambda *sizes: Convolution(*sizes, summed=True),
}
"""By name, given the vectors' size, the hidden size and the filters' widths."""
