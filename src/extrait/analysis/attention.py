"""A transformer's attention from word to word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from extrait.arrays import FloatArray, IntArray
from extrait.document import Span
from extrait.errors import ModelError, needing
from extrait.text.tagger import straight

with needing("reading attention", "neural"):
    import torch

    from extrait.neural.precision import choose_device, fastest_type
    from extrait.neural.pretrained import load_encoder, load_tokenizer, shown_name, window_size

_BATCH_PIECES = 768
# oneDNN compiles and keeps kernels for each shape that it meets, so we show it few.
_WIDTH_STEP = 8
# Attention is quadratic, whatever window a model claims.
_LONGEST_WINDOW = 512


class Text(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def spans(self) -> Sequence[Span]:
        """The words between which attention is wanted."""


class _Pieces(NamedTuple):
    ids: list[int]
    offsets: list[Span]


class Attention:
    """A pretrained transformer, of which only the attention is read."""

    def __init__(self, name: str, device: str = "auto", precision: str = "auto") -> None:
        self.name = shown_name(name)
        self._device = choose_device(device)
        self._tokenizer = load_tokenizer(name)
        self.network = load_encoder(name, attn_implementation="eager")
        config = self.network.config
        if config.is_encoder_decoder or not hasattr(config, "max_position_embeddings"):
            raise ModelError(f'"{name}" is no plain transformer encoder. Choose a BERT-like model.')
        if not self._tokenizer.is_fast:
            raise ModelError(f'the tokenizer of "{name}" gives no offsets. Choose another model.')
        self.network.to(self._device, fastest_type(self._device, precision)).eval()
        self.window = min(window_size(self.network, self._tokenizer), _LONGEST_WINDOW)
        self.shape: tuple[int, int] = config.num_hidden_layers, config.num_attention_heads

    def lengths(self, texts: Sequence[Text]) -> list[int]:
        """Return each text's number of pieces, the special ones included."""
        return [len(pieces.ids) for pieces in self._split(texts)]

    def read(self, texts: Sequence[Text]) -> Iterator[tuple[int, FloatArray]]:
        """Yield each text's place and attention, (layers × heads, words, words), shortest first.

        A text that is past the window is left out. As in Clark et al. (2019), attention to a word
        is the sum over its pieces and attention from it their mean, so what a row lacks of 1 went
        to the special pieces.
        """
        pieces = self._split(texts)
        fitting = [at for at, each in enumerate(pieces) if 0 < len(each.ids) <= self.window]
        waiting = sorted(fitting, key=lambda at: len(pieces[at].ids))
        while waiting:
            size = max(
                count
                for count, at in enumerate(waiting[:_BATCH_PIECES], 1)
                if count == 1 or count * self._width(pieces[at]) <= _BATCH_PIECES
            )
            batch, waiting = waiting[:size], waiting[size:]
            layers = self._forward([pieces[at] for at in batch])
            for row, at in enumerate(batch):
                shares = _shares(np.array(texts[at].spans), np.array(pieces[at].offsets))
                yield at, self._merged([layer[row] for layer in layers], shares)

    def _split(self, texts: Sequence[Text]) -> list[_Pieces]:
        if not texts:
            return []
        split = self._tokenizer([straight(it.text) for it in texts], return_offsets_mapping=True)
        return list(map(_Pieces, split["input_ids"], split["offset_mapping"]))

    def _width(self, pieces: _Pieces) -> int:
        return min(-(-len(pieces.ids) // _WIDTH_STEP) * _WIDTH_STEP, self.window)

    @torch.inference_mode()
    def _forward(self, batch: list[_Pieces]) -> Sequence[torch.Tensor]:
        """Return, for each layer, (texts, heads, pieces, pieces)."""
        ids = torch.full((len(batch), self._width(batch[-1])), self._tokenizer.pad_token_id or 0)
        mask = torch.zeros_like(ids)
        for row, pieces in enumerate(batch):
            ids[row, : len(pieces.ids)] = torch.tensor(pieces.ids)
            mask[row, : len(pieces.ids)] = 1
        output = self.network(
            input_ids=ids.to(self._device),
            attention_mask=mask.to(self._device),
            output_attentions=True,
        )
        layers: Sequence[torch.Tensor] = getattr(output, "attentions", None) or ()
        wanted = [(self.shape[1], ids.shape[1], ids.shape[1])] * self.shape[0]
        if [layer.shape[1:] for layer in layers] != wanted:
            raise ModelError(f'"{self.name}" gives no full attention. Choose a BERT-like model.')
        return layers

    @torch.inference_mode()
    def _merged(self, layers: list[torch.Tensor], shares: FloatArray) -> FloatArray:
        used = np.flatnonzero(shares.any(axis=0))
        rows = torch.from_numpy(used).to(self._device)
        to_word = torch.from_numpy(shares).to(self._device)
        from_word = (to_word / to_word.sum(1, keepdim=True).clamp(min=1e-9))[:, rows]
        # Of a passage only the mentions are wanted, so most rows need not be converted at all.
        pieces = torch.cat([layer.index_select(1, rows) for layer in layers])
        merged = from_word @ (pieces[..., : shares.shape[1]].float() @ to_word.T)
        return merged.cpu().numpy()


def _shares(words: IntArray, pieces: IntArray) -> FloatArray:
    """(words, 2), (pieces, 2) → (words, pieces): the share of each piece that lies in each word.

    A piece may straddle two words, as "don" does "do" and "n't". Special pieces lie in none.
    """
    starts = np.maximum(words[:, None, 0], pieces[None, :, 0])
    overlaps = (np.minimum(words[:, None, 1], pieces[None, :, 1]) - starts).clip(0)
    shares: FloatArray = overlaps / overlaps.sum(axis=0).clip(1)
    return shares.astype(np.float32)
