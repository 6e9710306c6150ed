"""A transformer as a sentence encoder: a document of any length goes through it in windows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from extrait.neural.pretrained import Transformer

POOLINGS = ("cls", "mean")


class _Part(NamedTuple):
    """A sentence, or a stretch of one that no window holds, as [CLS] pieces [SEP] in the stream."""

    sentence: int
    start: int
    end: int


class WindowEncoder(nn.Module):
    def __init__(self, transformer: Transformer, tokenizer: str, layout: Mapping[str, Any]) -> None:
        """`tokenizer` is JSON. `layout` has `window`, `context`, and the ids `cls` and `sep`."""
        super().__init__()
        transformer.pooler = None  # unused, and random where a checkpoint lacks it
        self.transformer, self.tokenizer_json, self.layout = transformer, tokenizer, dict(layout)
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a document is text
        self._room = layout["window"] - 2 * layout["context"]

    def forward(self, sentences: Sequence[str]) -> Tensor:
        """Return (sentences, poolings, width)."""
        stream, parts = self._stream(sentences)
        device, width = self.transformer.device, self.transformer.config.hidden_size
        vectors = []
        for own in self._windows(parts):
            first = max(own[0].start - self.layout["context"], 0)
            inner = stream[first : own[-1].end + self.layout["context"]][1:-1]
            pieces = torch.tensor([[self.layout["cls"], *inner, self.layout["sep"]]], device=device)
            spans = [(part.start - first, part.end - first) for part in own]
            # Computed again for the backward pass, so that memory holds one window's layers.
            vectors.append(checkpoint(self._pooled, pieces, spans, use_reentrant=False))
        owners = torch.tensor([part.sentence for part in parts], device=device)
        sums = torch.zeros(len(sentences), len(POOLINGS), width, device=device)
        return sums.index_add(0, owners, torch.cat(vectors)) / owners.bincount()[:, None, None]

    def _stream(self, sentences: Sequence[str]) -> tuple[list[int], list[_Part]]:
        stream: list[int] = []
        parts, most = [], self._room - 2
        for place, sentence in enumerate(sentences):
            # The tokenizer refuses a lone surrogate.
            text = sentence.encode(errors="replace").decode()
            pieces = self._tokenizer.encode(text, add_special_tokens=False).ids
            for first in range(0, len(pieces) or 1, most):
                start = len(stream)
                stream += [self.layout["cls"], *pieces[first : first + most], self.layout["sep"]]
                parts.append(_Part(place, start, len(stream)))
        return stream, parts

    def _windows(self, parts: Sequence[_Part]) -> Iterator[Sequence[_Part]]:
        first = 0
        for place, part in enumerate(parts):
            if part.end - parts[first].start > self._room:
                yield parts[first:place]
                first = place
        yield parts[first:]

    def _pooled(self, pieces: Tensor, spans: Sequence[tuple[int, int]]) -> Tensor:
        states = self.transformer(input_ids=pieces).last_hidden_state[0].float()
        means = torch.stack([states[start + 1 : end].mean(0) for start, end in spans])
        return torch.stack([states[[start for start, _ in spans]], means], dim=1)
