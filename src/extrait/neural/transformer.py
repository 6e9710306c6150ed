"""A fine-tuned transformer as a scorer. Its folder holds the encoder and the tokenizer too."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from extrait.arrays import Arrays
from extrait.neural.classifier import Classifier
from extrait.neural.precision import choose_device
from extrait.neural.pretrained import rebuild_encoder
from extrait.neural.windows import WindowEncoder
from extrait.scoring.scorer import FixedScores
from extrait.text.analysis import Analysis
from extrait.text.hyphens import tidy_sentences

Encode = Callable[[Sequence[str]], Tensor]


class TransformerModel:
    """Scores a document at a time, in float32, so that a batch cannot change a result."""

    def __init__(self, config: Mapping[str, Any], weights: Arrays) -> None:
        def part(prefix: str) -> dict[str, Tensor]:
            own = (name for name in weights if name.startswith(prefix))
            return {name[len(prefix) :]: torch.from_numpy(weights[name]).float() for name in own}

        self._device = choose_device()
        transformer = rebuild_encoder(config["transformer"], part("transformer."))
        tokenizer = weights["tokenizer"].tobytes().decode()
        self.encoder = WindowEncoder(transformer, tokenizer, config["layout"])
        self.classifier = Classifier(transformer.config.hidden_size, **config["classifier"])
        self.classifier.load_state_dict(part("classifier."))
        for module in (self.encoder, self.classifier):
            module.to(self._device).eval()

    def __call__(self, analysis: Analysis) -> list[FixedScores]:
        return classified(self.encoder, self.classifier, analysis)


def logits_of(encode: Encode, classifier: Classifier, sentences: Sequence[str]) -> Tensor:
    vectors = encode(sentences)
    lengths = torch.tensor([len(sentence) for sentence in sentences], device=vectors.device)
    logits: Tensor = classifier(vectors, lengths)
    return logits


def classified(encode: Encode, classifier: Classifier, analysis: Analysis) -> list[FixedScores]:
    with torch.no_grad():
        logits = (
            logits_of(encode, classifier, tidy_sentences(each)) for each in analysis.documents
        )
        return [FixedScores(each.cpu().double().sigmoid().numpy()) for each in logits]
