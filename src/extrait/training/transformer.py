"""Training a sentence classifier on a transformer, which is frozen unless asked otherwise."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np
import torch
from torch import nn

from extrait.errors import ModelError, OptionError
from extrait.models.folder import Model
from extrait.neural.classifier import Classifier
from extrait.neural.pretrained import load_encoder, load_tokenizer, shown_name, window_size
from extrait.neural.transformer import Encode, TransformerModel, classified, logits_of
from extrait.neural.windows import POOLINGS, WindowEncoder
from extrait.scoring.scorer import Scorer
from extrait.training.encodings import Encodings
from extrait.training.examples import Examples, every_example, unpack
from extrait.training.labels import LABELS, label_settings
from extrait.training.learner import Learner, Lesson
from extrait.training.losses import cross_entropy
from extrait.training.recipe import Settings, check_choice, section
from extrait.training.transformer_examples import prepare
from extrait.training.workshop import Workshop

_CALIBRATION_DOCUMENTS = 32


class TransformerLearner(Learner):
    def __init__(self, settings: Settings, init: Model | None) -> None:
        check_choice(settings, "objective", LABELS)
        check_choice(settings, "classifier.pooling", POOLINGS)
        self._settings, self._is_new = settings, init is None
        torch.manual_seed(settings["seed"])
        if init:
            opened = TransformerModel(init.config, init.weights)
            self._encoder, self._classifier = opened.encoder, opened.classifier
            self._sizes = init.config["classifier"]
        else:
            self._encoder, self._sizes = _pretrained(settings), section(settings, "classifier")
            width = self._encoder.transformer.config.hidden_size
            self._classifier = Classifier(width, **self._sizes)
        self._network = nn.ModuleDict({"encoder": self._encoder, "classifier": self._classifier})
        self._encode: Encode = self._encoder
        self.prepare = partial(prepare, label_settings(settings))
        self.parameters: dict[str, nn.Parameter] = {}
        self.notes = [] if init else [f"Encoder: {shown_name(settings['encoder.model'])}."]

    def start(self, corpora: Sequence[Examples], workshop: Workshop) -> torch.optim.Optimizer:
        settings = self._settings
        self._network.to(workshop.accelerator.device).eval()
        trained = _unfreeze(self._encoder.transformer, settings["encoder.trained_layers"])
        if not trained:
            self._encode = Encodings(self._encoder, workshop.cache, settings["precision"])
        self._survey(corpora, workshop)
        if self._is_new:
            sample = list(islice(every_example(corpora), _CALIBRATION_DOCUMENTS))
            with torch.no_grad():
                vectors = torch.cat([self._encode(unpack(each["sentences"])) for each in sample])
            labels = np.concatenate([each["labels"] for each in sample])
            self._classifier.calibrate(vectors, float(labels.mean()))
        named = self._network.named_parameters()
        self.parameters = {name: values for name, values in named if values.requires_grad}
        groups = [
            {"params": self._classifier.parameters(), "lr": settings["learning_rate"]},
            {"params": trained, "lr": settings["encoder.learning_rate"]},
        ]
        return torch.optim.AdamW(groups, weight_decay=settings["weight_decay"], fused=True)

    def loss(self, lessons: Sequence[Lesson], done: float) -> torch.Tensor:
        self._network.train()
        losses = []
        for example, random in lessons:
            logits = logits_of(self._encode, self._classifier, unpack(example["sentences"]))
            losses.append(cross_entropy(logits, example, self._settings, random))
        return torch.stack(losses).sum()

    def scorer(self) -> Scorer:
        self._network.eval()
        return Scorer(partial(classified, self._encode, self._classifier))

    def model(self) -> Model:
        encoder, transformer = self._encoder, self._encoder.transformer
        weights = {"tokenizer": np.frombuffer(encoder.tokenizer_json.encode(), np.uint8)}
        for name, values in transformer.state_dict().items():
            weights[f"transformer.{name}"] = values.cpu().half().contiguous().numpy()
        for name, values in self._classifier.state_dict().items():
            weights[f"classifier.{name}"] = values.cpu().numpy().copy()
        described = transformer.config.to_diff_dict()
        config = {"transformer": described, "layout": encoder.layout, "classifier": self._sizes}
        return Model.new("transformer", config, weights)

    def _survey(self, corpora: Sequence[Examples], workshop: Workshop) -> None:
        """Note how the documents were labelled. With a frozen encoder, encode them too."""
        accelerator, copied, total = workshop.accelerator, 0, sum(map(len, corpora))
        examples = workshop.progress.track(every_example(corpora), total, description="Encoding")
        for place, example in enumerate(examples):
            copied += example["is_copied"].item()
            is_own = place % accelerator.num_processes == accelerator.process_index
            if is_own and isinstance(self._encode, Encodings):
                self._encode(unpack(example["sentences"]))
        accelerator.wait_for_everyone()
        if self._settings["objective"] == "mle":
            self.notes.append(
                f"Labels: the sentences that the summary contains in {copied:,} documents, and "
                f"the oracle's in {total - copied:,}."
            )


def _pretrained(settings: Settings) -> WindowEncoder:
    name, context = settings["encoder.model"], settings["encoder.context"]
    transformer, tokenizer = load_encoder(name), load_tokenizer(name)
    ids = {"cls": tokenizer.cls_token_id, "sep": tokenizer.sep_token_id}
    if None in ids.values() or transformer.config.is_encoder_decoder or not tokenizer.is_fast:
        raise ModelError(f'"{name}" is not a BERT-like encoder with [CLS] and [SEP] tokens.')
    window = min(settings["encoder.window"], window_size(transformer, tokenizer))
    if window <= 2 * context + 2:
        raise OptionError(f"encoder.context leaves no room in a window of {window} word pieces.")
    layout = ids | {"window": window, "context": context}
    return WindowEncoder(transformer, tokenizer.backend_tokenizer.to_str(), layout)


def _unfreeze(transformer: nn.Module, count: int) -> list[nn.Parameter]:
    """Return the parameters of the last layers, and of the embeddings too if that is all."""
    layers = max(
        (each for each in transformer.modules() if isinstance(each, nn.ModuleList)), key=len
    )
    transformer.requires_grad_(count >= len(layers))
    layers[max(len(layers) - count, 0) :].requires_grad_(True)
    return [values for values in transformer.parameters() if values.requires_grad]
