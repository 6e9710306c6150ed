"""Training the coverage network, the bundled model's."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from extrait.arrays import Arrays
from extrait.errors import OptionError
from extrait.models.folder import Model
from extrait.reading.assembly import from_text
from extrait.scoring.coverage.features import describe
from extrait.scoring.coverage.network import Backend, Sizes, forward, link
from extrait.scoring.coverage.vocabulary import Vocabulary
from extrait.text.analysis import Analysis
from extrait.training.coverage_examples import collate, hide, prepare
from extrait.training.coverage_vocabularies import choose_vocabularies
from extrait.training.examples import Examples
from extrait.training.labels import LABELS, label_settings
from extrait.training.learner import Learner, Lesson
from extrait.training.recipe import Settings, check_choice, section
from extrait.training.workshop import Workshop

TORCH = Backend(
    take=lambda values, indices: values.index_select(0, indices),
    pool=lambda values, indices, starts: functional.embedding_bag(
        indices, values, starts, mode="sum"
    ),
    product=torch.matmul,
    join=lambda parts: torch.cat(list(parts), dim=1),
    relu=torch.relu,
    sigmoid=torch.sigmoid,
    log=torch.log,
)
# So that a reference of a word or two does not outweigh the rest of its batch.
_SHORTEST_REFERENCE = 10
# Most sentences, terms and pairs are not in a summary; the heads start out knowing it.
_FIRST_BIASES = {"message": -2.0, "term_heads": -2.0, "pair_head": -3.0}


class CoverageLearner(Learner):
    def __init__(self, settings: Settings, init: Model | None) -> None:
        check_choice(settings, "objective", LABELS)
        self._settings, self._init = settings, init
        self._features = init.config["features"] if init else section(settings, "features")
        self._sizes = Sizes(**(init.config["sizes"] if init else section(settings, "sizes")))
        try:
            describe(Analysis([from_text("A test.")]), self._features)
        except KeyError as error:
            raise OptionError(f"there is no feature {error}.") from error
        self._dropout = section(settings, "dropout")
        self._vocabularies: dict[str, Vocabulary] = {}
        self.prepare = partial(prepare, self._features, label_settings(settings))
        self.parameters: dict[str, torch.nn.Parameter] = {}
        self.notes: list[str] = []

    def start(self, corpora: Sequence[Examples], workshop: Workshop) -> torch.optim.Optimizer:
        device = workshop.accelerator.device
        self._vocabularies = choose_vocabularies(corpora, self._settings, self._init)
        weights = self._inherited_weights(self._init) if self._init else self._random_weights()
        self.parameters = {
            name: torch.nn.Parameter(torch.tensor(values, dtype=torch.float32, device=device))
            for name, values in weights.items()
        }
        settings = self._settings
        embeddings = [each for name, each in self.parameters.items() if "embedding" in name]
        layers = [each for name, each in self.parameters.items() if "embedding" not in name]
        groups = [
            {"params": layers, "lr": settings["learning_rate"]},
            {
                "params": embeddings,
                "lr": settings["embedding_learning_rate"],
                "eps": settings["embedding_epsilon"],
            },
        ]
        return torch.optim.AdamW(groups, weight_decay=settings["weight_decay"], fused=True)

    def loss(self, lessons: Sequence[Lesson], done: float) -> torch.Tensor:
        """Return the summed cross-entropies for each token of a reference, document by document."""
        examples = [hide(each, self._features, self._dropout, random) for each, random in lessons]
        batch, device = collate(examples), self.parameters["term_embedding"].device
        inputs = link(batch, self._vocabularies["term"], self._vocabularies["pair"], self._sizes)
        tensors = {name: torch.from_numpy(values).to(device) for name, values in inputs.items()}
        logits = forward(self.parameters, tensors, TORCH)
        shares = 1 / np.maximum(batch["reference_length"], _SHORTEST_REFERENCE)

        def entropy(predicted: torch.Tensor, labels: Any, weights: Any, like: str) -> torch.Tensor:
            weights = weights * shares.repeat([len(each[like]) for each in examples])
            return functional.binary_cross_entropy_with_logits(
                predicted.float(),
                torch.as_tensor(labels, dtype=torch.float32, device=device),
                torch.as_tensor(weights, dtype=torch.float32, device=device),
                reduction="sum",
            )

        # A term that the reference holds m times was "once more" m - 1 times, and then was not.
        matches = batch["term_matches"]
        again = (matches - 1).clip(0) / matches.clip(1)
        weight = self._settings["sentence_weight"]
        return (
            entropy(logits.sentences, batch["sentence_labels"], weight, "sentence_labels")
            + entropy(logits.terms[:, 0], matches > 0, 1, "term_keys")
            + entropy(logits.terms[:, 1], again, matches, "term_keys")
            + entropy(logits.pairs, batch["pair_labels"], batch["is_pair"], "pair_labels")
        )

    def model(self) -> Model:
        weights = {
            name: each.detach().cpu().numpy().copy() for name, each in self.parameters.items()
        }
        for kind, vocabulary in self._vocabularies.items():
            # The embeddings are nearly all of the file, and half precision costs them nothing.
            weights[f"{kind}_embedding"] = weights[f"{kind}_embedding"].astype(np.float16)
            weights[f"{kind}_vocabulary"] = vocabulary.keys
        config = {"features": self._features, "sizes": asdict(self._sizes)}
        return Model.new("coverage", config, weights)

    def _random_weights(self) -> Arrays:
        random = np.random.default_rng(self._settings["seed"])
        weights: Arrays = {
            f"{kind}_embedding": np.zeros(
                (len(vocabulary.keys) + 1, getattr(self._sizes, f"{kind}_embedding"))
            )
            for kind, vocabulary in self._vocabularies.items()
        }
        for name, (inputs, outputs) in self._sizes.layers(self._features).items():
            for place, width in enumerate(inputs):
                values = random.standard_normal((width, outputs))
                weights[f"{name}.{place}"] = values / sum(inputs) ** 0.5
            weights[f"{name}.bias"] = np.full(outputs, _FIRST_BIASES.get(name, 0.0))
        return weights

    def _inherited_weights(self, init: Model) -> Arrays:
        """A new term or pair starts as the unknown one, which is what it was to `init`."""
        weights = dict(init.weights)
        for kind, vocabulary in self._vocabularies.items():
            rows = Vocabulary(weights.pop(f"{kind}_vocabulary")).rows(vocabulary.keys)
            weights[f"{kind}_embedding"] = weights[f"{kind}_embedding"][np.append(0, rows)]
        return weights
