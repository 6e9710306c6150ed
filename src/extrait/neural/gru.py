"""A GRU that trains faster on a CPU than torch's, with the same weights and results.

Torch's backward pass there makes and adds a whole weight gradient at every step. This one makes
it once, and leaves a single product in each step.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class GRU(nn.GRU):
    """One layer, one way, batch first."""

    weight_ih_l0: Tensor
    bias_ih_l0: Tensor

    def forward(self, values: Tensor, state: Tensor | None = None) -> Any:  # type: ignore[override]
        if values.device.type != "cpu":
            return super().forward(values, state)
        inputs = functional.linear(values.transpose(0, 1), self.weight_ih_l0, self.bias_ih_l0)
        first = inputs.new_zeros(len(values), self.hidden_size) if state is None else state[0]
        # Under mixed precision, the inputs have come out in the type to compute in.
        given = (each.to(inputs.dtype) for each in (first, self.weight_hh_l0, self.bias_hh_l0))
        states = _Steps.apply(inputs, *given)  # type: ignore[no-untyped-call]
        return states.transpose(0, 1), states[-1:]


class _Steps(torch.autograd.Function):
    """Tensors are (steps, batch, width). Gates lie in torch's order: reset, update, new."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, first: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        size, transposed = first.shape[1], weight.T
        states = first.new_empty(len(inputs) + 1, *first.shape)
        sums, news = torch.empty_like(inputs), torch.empty_like(states[1:])
        states[0] = first
        for step, (own, summed, new) in enumerate(zip(inputs, sums, news, strict=True)):
            torch.addmm(bias, states[step], transposed, out=summed)
            reset, update = summed[:, : 2 * size].add_(own[:, : 2 * size]).sigmoid_().chunk(2, 1)
            torch.addcmul(own[:, 2 * size :], reset, summed[:, 2 * size :], out=new).tanh_()
            torch.lerp(new, states[step], update, out=states[step + 1])
        ctx.save_for_backward(states, sums, news, weight)
        return states[1:]

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, ...]:
        states, sums, news, weight = ctx.saved_tensors
        reset, update, recalled = sums.chunk(3, 2)
        # How a step's state moves with each gate's sum does not depend on later steps.
        by_new = (1 - update) * (1 - news * news)
        by_recalled = by_new * reset
        by_update = (states[:-1] - news) * update * (1 - update)
        gates = torch.stack([by_recalled * recalled * (1 - reset), by_update, by_recalled], 2)
        totals = outer.clone(memory_format=torch.contiguous_format)
        carried = torch.zeros_like(states[0])
        for step in reversed(range(len(news))):
            total = totals[step].add_(carried)
            own = gates[step].mul_(total[:, None]).flatten(1)
            carried = torch.addmm(total * update[step], own, weight)
        rows = gates.flatten(2).flatten(0, 1)
        of_weight, of_bias = rows.T @ states[:-1].flatten(0, 1), rows.sum(0)
        torch.mul(by_new, totals, out=gates[:, :, 2])
        return gates.flatten(2), carried, of_weight, of_bias
