"""A frozen encoder's sentence vectors, made once for each document and kept on disk."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch

from extrait.files import write_atomically
from extrait.neural.precision import fastest_type, mixed
from extrait.neural.windows import WindowEncoder
from extrait.training.workshop import fingerprint


class Encodings:
    def __init__(self, encoder: WindowEncoder, folder: Path, precision: str) -> None:
        self._encoder, self._precision = encoder, precision
        self._device = encoder.transformer.device
        weights = hashlib.sha256(encoder.tokenizer_json.encode())
        for values in encoder.parameters():
            weights.update(values.detach().cpu().contiguous().numpy().data)
        kind = str(fastest_type(self._device, precision))
        self._folder = folder / f"{fingerprint(weights.hexdigest(), encoder.layout, kind)}.vectors"
        self._folder.mkdir(exist_ok=True)

    def __call__(self, sentences: Sequence[str]) -> torch.Tensor:
        path = self._folder / fingerprint(sentences)
        if not path.exists():
            with torch.no_grad(), mixed(self._device, self._precision):
                vectors = self._encoder.eval()(sentences)
            write_atomically(path, safetensors.torch.save({"vectors": vectors.half().cpu()}))
        return safetensors.torch.load_file(path)["vectors"].to(self._device).float()
