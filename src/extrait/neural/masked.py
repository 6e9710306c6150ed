"""A masked-language model's predictions, made only where they are wanted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from extrait.arrays import IntArray
from extrait.neural.pretrained import Transformer
from extrait.neural.sequences import within


def logits_at(
    model: Transformer, windows: Sequence[IntArray], places: Sequence[IntArray]
) -> Tensor:
    """Return (places, vocabulary) logits for some places of each window of word pieces.

    Over a large vocabulary the head costs more than all the layers, so it is shown only those.
    """
    pieces = pad_sequence(
        [torch.from_numpy(window) for window in windows], True, model.config.pad_token_id or 0
    )
    real = within(torch.tensor([len(window) for window in windows]), pieces.shape[1])
    wanted = np.concatenate([row * pieces.shape[1] + each for row, each in enumerate(places)])

    def keep_wanted(module: object, inputs: object, output: Any) -> None:
        states = output.last_hidden_state.flatten(0, 1)
        output.last_hidden_state = states[torch.from_numpy(wanted).to(states.device)][None]

    with model.base_model.register_forward_hook(keep_wanted):
        mask = None if real.all() else real.to(model.device)
        logits: Tensor = model(input_ids=pieces.to(model.device), attention_mask=mask).logits[0]
    return logits
