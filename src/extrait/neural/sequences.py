"""Batches of sequences padded on the right, read so that the padding changes nothing."""

import torch
from torch import Tensor, nn


def within(lengths: Tensor, width: int) -> Tensor:
    """(batch,) → (batch, width): which places hold an item."""
    return torch.arange(width, device=lengths.device) < lengths[:, None]


def reverse(values: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each sequence of a (batch, steps, width) tensor, leaving its padding at the end."""
    batch, steps, _ = values.shape
    rows = torch.arange(batch, device=values.device)[:, None] * steps
    places = (lengths[:, None] - 1 - torch.arange(steps, device=values.device)) % steps
    return values.flatten(0, 1).index_select(0, (rows + places).flatten()).view_as(values)


def last(values: Tensor, lengths: Tensor) -> Tensor:
    return values[torch.arange(len(values), device=values.device), lengths - 1]


class BothWays(nn.Module):
    """A bidirectional layer made of two one-way layers.

    Packed sequences would do the same, but their backward pass is very slow on a CPU.
    """

    def __init__(self, cell: type[nn.GRU] | type[nn.LSTM], inputs: int, hidden: int) -> None:
        super().__init__()
        self.ways = nn.ModuleList(cell(inputs, hidden, batch_first=True) for _ in range(2))

    def forward(
        self,
        values: Tensor,
        lengths: Tensor,
        states: tuple[Tensor, Tensor] | None = None,
        starts: Tensor | None = None,
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """Return the (batch, steps, 2 × hidden) outputs, and each way's last output.

        A GRU may begin from `states`, and take one step on its row of `starts` before the rest.
        """
        outputs = []
        for way, inputs in enumerate((values, reverse(values, lengths))):
            state = None if states is None else states[way][None]
            if starts is not None:
                state = self.ways[way](starts[way].expand(len(inputs), 1, -1), state)[1]
            outputs.append(self.ways[way](inputs, state)[0])
        ahead, back = outputs
        finals = last(ahead, lengths), last(back, lengths)
        return torch.cat([ahead, reverse(back, lengths)], dim=2), finals
