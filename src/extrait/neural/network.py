"""Word vectors, an encoder and an extractor, as one network."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from extrait.neural.dropout import Dropout
from extrait.neural.encoders import ENCODERS
from extrait.neural.extractors import EXTRACTORS, Guidance
from extrait.neural.sequences import within


class Network(nn.Module):
    def __init__(self, config: Mapping[str, Any], vectors: Tensor) -> None:
        """Row 0 of `vectors` is the unknown word's."""
        super().__init__()
        encoder, extractor = config["encoder"], config["extractor"]
        self.vectors = nn.Parameter(vectors)
        self.encoder = ENCODERS[encoder["kind"]](
            vectors.shape[1], encoder["hidden"], encoder["widths"]
        )
        self.dropout = Dropout(encoder["dropout"])
        self.extractor = EXTRACTORS[extractor["kind"]](
            self.encoder.width, extractor["hidden"], extractor["perceptron"], extractor["dropout"]
        )

    def forward(
        self, words: Tensor, lengths: Tensor, sizes: Tensor, guidance: Guidance | None = None
    ) -> Tensor:
        """Return a logit for each sentence.

        All the documents' words come end to end, with each sentence's length and each document's
        number of sentences. Labels in `guidance` come end to end too.
        """
        real = within(sizes, int(sizes.max()))
        sentences = _padded(self.dropout(self.encoder(self.vectors, words, lengths)), real)
        if guidance:
            guidance = Guidance(_padded(guidance.labels, real), guidance.share)
        logits: Tensor = self.extractor(sentences, sizes, guidance)
        return logits[real].to(torch.float32)


def _padded(values: Tensor, real: Tensor) -> Tensor:
    return values.new_zeros(*real.shape, *values.shape[1:]).index_put((real,), values)
