"""Dropout that draws a byte for each value: on a CPU, torch's own draws cost as much as a layer."""

import torch
from torch import Tensor, nn

_BYTE_VALUES = 256


class Dropout(nn.Dropout):
    """Its share is rounded down to a 256th."""

    def forward(self, values: Tensor) -> Tensor:
        dropped = int(self.p * _BYTE_VALUES)
        if not (self.training and dropped):
            return values
        draws = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
        kept = draws.random_(-(2**63), None).view(torch.uint8)[: values.numel()] >= dropped
        scales = kept.to(values.dtype).mul_(_BYTE_VALUES / (_BYTE_VALUES - dropped))
        return values * scales.view(values.shape)
