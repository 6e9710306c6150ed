"""Training a transformer to predict masked words."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from extrait.arrays import IntArray
from extrait.neural.masked import logits_at
from extrait.neural.precision import mixed
from extrait.neural.pretrained import Tokenizer, Transformer
from extrait.training.examples import Examples
from extrait.training.learner import Lesson
from extrait.training.recipe import Settings
from extrait.training.workshop import Workshop

# BERT's shares of the pieces to predict that are shown as a mask, and as a random piece.
_HIDDEN, _SWAPPED = 0.8, 0.1


class MaskedTrainee:
    def __init__(self, model: Transformer, tokenizer: Tokenizer, settings: Settings) -> None:
        self._model, self._tokenizer, self._settings = model, tokenizer, settings
        self.parameters: dict[str, torch.nn.Parameter] = {}
        self.notes: list[str] = []

    def start(self, corpora: Sequence[Examples], workshop: Workshop) -> torch.optim.Optimizer:
        model = self._model.to(workshop.accelerator.device)
        self.parameters = dict(model.named_parameters())
        return torch.optim.AdamW(
            self.parameters.values(),
            self._settings["learning_rate"],
            weight_decay=self._settings["weight_decay"],
            fused=True,
        )

    def loss(self, lessons: Sequence[Lesson], done: float) -> torch.Tensor:
        self._model.train(self._settings["dropout"])
        entropy, count = self._entropy(lessons, _HIDDEN, _SWAPPED)
        return entropy * len(lessons) / count

    def perplexity(self, windows: Examples) -> float:
        """Hide every piece to predict, and the same ones at each call."""
        self._model.eval()
        lessons = [Lesson(windows[at], np.random.default_rng(at)) for at in range(len(windows))]
        size = self._settings["batch_documents"]
        with torch.no_grad(), mixed(self._model.device, self._settings["precision"]):
            parts = [
                self._entropy(lessons[first : first + size], 1, 0)
                for first in range(0, len(lessons), size)
            ]
        mean = sum(entropy.item() for entropy, _ in parts) / sum(count for _, count in parts)
        return math.exp(min(mean, 700))  # a model that has diverged must not overflow

    def _entropy(
        self, lessons: Sequence[Lesson], hidden: float, swapped: float
    ) -> tuple[torch.Tensor, int]:
        """Return the cross-entropy summed over the pieces to predict, and their number."""
        windows, places, answers = [], [], []
        for example, random in lessons:
            pieces: IntArray = example["pieces"].astype(np.int64)
            allowed = np.flatnonzero(pieces[1:-1] != self._tokenizer.sep_token_id) + 1
            count = math.ceil(self._settings["masked_share"] * len(allowed))
            chosen, draws = random.choice(allowed, count, replace=False), random.random(count)
            answers.append(pieces[chosen])
            others = random.integers(len(self._tokenizer), size=count)
            pieces[chosen] = np.where(draws < hidden + swapped, others, pieces[chosen])
            pieces[chosen[draws < hidden]] = self._tokenizer.mask_token_id
            windows.append(pieces)
            places.append(chosen)
        logits = logits_at(self._model, windows, places)
        wanted = torch.from_numpy(np.concatenate(answers)).to(logits.device)
        return functional.cross_entropy(logits, wanted, reduction="sum"), len(wanted)
