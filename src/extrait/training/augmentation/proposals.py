"""The words that a masked-language model would put in the place of modifiers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import torch

from extrait.arrays import IntArray
from extrait.neural.masked import logits_at
from extrait.neural.precision import choose_device, mixed
from extrait.neural.pretrained import load_masked_model, load_tokenizer, window_size
from extrait.text.tagger import straight
from extrait.training.augmentation.modifiers import Modifier

Proposals = list[tuple[str, float]]
"""Lower-cased words with their probabilities, best first."""

_PROPOSALS = 40
_BATCH_PIECES = 1024
_LONGEST_WINDOW = 256


class Proposer:
    def __init__(self, name: str, device: str, precision: str) -> None:
        self._device, self._precision = choose_device(device), precision
        self._model = load_masked_model(name).to(self._device).eval()
        self._tokenizer = tokenizer = load_tokenizer(name)
        self._room = min(window_size(self._model, tokenizer), _LONGEST_WINDOW) - 2
        pieces = tokenizer.batch_decode([[piece] for piece in range(len(tokenizer))])
        words = {at: word for at, each in enumerate(pieces) if (word := each.strip()).isalpha()}
        # The end of a word is spelled like a word, but is not what a word is split into.
        again = tokenizer([f" {word}" for word in words.values()], add_special_tokens=False)
        whole = [at for at, ids in zip(words, again["input_ids"], strict=True) if ids == [at]]
        self._words = [words[at].lower() for at in whole]
        self._whole = torch.tensor(whole, device=self._device)

    def __call__(self, sentences: Sequence[str], modifiers: Sequence[Modifier]) -> list[Proposals]:
        """Mask all of a sentence's modifiers at once, so that it takes one pass."""
        proposals: list[Proposals] = [[] for _ in modifiers]
        waiting = sorted(self._windows(sentences, modifiers), key=lambda each: len(each[0]))
        while waiting:
            size = max(_BATCH_PIECES // len(waiting[-1][0]), 1)
            windows, places, owners = zip(*waiting[-size:], strict=True)
            del waiting[-size:]
            with torch.inference_mode(), mixed(self._device, self._precision):
                chances = logits_at(self._model, windows, places).float().softmax(1)
            best = chances[:, self._whole].topk(min(_PROPOSALS, len(self._words)))
            rows = zip(best.indices.tolist(), best.values.tolist(), strict=True)
            for owner, (indices, values) in zip(np.concatenate(owners), rows, strict=True):
                proposals[owner] = [
                    (self._words[at], value) for at, value in zip(indices, values, strict=True)
                ]
        return proposals

    def _windows(
        self, sentences: Sequence[str], modifiers: Sequence[Modifier]
    ) -> Iterator[tuple[IntArray, IntArray, IntArray]]:
        """Yield word pieces, the places of their masks, and the modifier behind each mask."""
        tokenizer = self._tokenizer
        for place, own in groupby(range(len(modifiers)), lambda at: modifiers[at].sentence):
            split = tokenizer(
                straight(sentences[place]),
                add_special_tokens=False,
                split_special_tokens=True,
                return_offsets_mapping=True,
            )
            pieces, (starts, ends) = (
                np.array(split["input_ids"]),
                np.array(split["offset_mapping"]).T,
            )
            owners, kept = np.full(len(pieces), -1), np.ones(len(pieces), bool)
            for at in own:
                covering = np.flatnonzero(
                    (starts < modifiers[at].end) & (ends > modifiers[at].start)
                )
                pieces[covering], owners[covering] = tokenizer.mask_token_id, at
                kept[covering[1:]] = False
            pieces, owners = pieces[kept], owners[kept]
            for first in range(0, len(pieces), self._room):
                part = slice(first, first + self._room)
                if len(masks := np.flatnonzero(owners[part] >= 0)):
                    window = np.array(
                        [tokenizer.cls_token_id, *pieces[part], tokenizer.sep_token_id]
                    )
                    yield window, masks + 1, owners[part][masks]
