"""Pretrained transformers, from a folder or the hub. Loading one unpickles and runs nothing."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import transformers

from extrait.errors import ModelError

Tokenizer = Any
Transformer = Any
"""The library's classes differ from model to model, and say little of what they return."""

_CODE_KEYS = re.compile(r"^_|implementation|quantization|auto_map")

transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]


def load_tokenizer(name: str) -> Tokenizer:
    with _found(name):
        return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def load_encoder(name: str, **options: Any) -> Transformer:
    """Return a model without its heads, in float32. Options go to `from_pretrained`."""
    return _load(transformers.AutoModel, name, **options)[0]


def load_masked_model(name: str) -> Transformer:
    """Return a model with the head that predicts masked words."""
    refusal = (
        f'"{name}" has no masked-language-model head. '
        "Choose a pretrained BERT-like model, such as almanach/camembert-base."
    )
    with _found(name):
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    if type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING or config.is_encoder_decoder:
        raise ModelError(refusal)
    model, report = _load(transformers.AutoModelForMaskedLM, name)
    if report["missing_keys"]:  # the library would start them at random
        raise ModelError(refusal)
    return model


def rebuild_encoder(config: Mapping[str, Any], weights: Mapping[str, Any]) -> Transformer:
    """Return the encoder that has this configuration and these tensors."""
    # These keys could make the library fetch code.
    plain = {key: value for key, value in config.items() if not _CODE_KEYS.search(key)}
    built = transformers.AutoConfig.for_model(**plain)
    kind: Any = transformers.MODEL_MAPPING[type(built)]
    model, report = kind.from_pretrained(
        None, config=built, state_dict=dict(weights), dtype="float32", output_loading_info=True
    )
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise LookupError(missing[0])
    return model


def window_size(model: Transformer, tokenizer: Tokenizer) -> int:
    """Return how many pieces the model reads at once, its special ones included."""
    # RoBERTa and CamemBERT number positions from after the padding's.
    padding = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", -1)
    return int(min(tokenizer.model_max_length, model.config.max_position_embeddings - padding - 1))


def shown_name(name: str) -> str:
    """Return a hub id whole, and of a folder only its name: results may be shared."""
    return Path(name).resolve().name if Path(name).exists() else name


def _load(kind: Any, name: str, **options: Any) -> tuple[Transformer, dict[str, Any]]:
    with _found(name):
        model, report = kind.from_pretrained(
            name,
            dtype="float32",
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
            **options,
        )
    return model, report


@contextmanager
def _found(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # three libraries and a network each fail in their own way
        if Path(name).exists():
            cause = str(error).partition("\n")[0]
            raise ModelError(f"{name}: not a usable transformers folder ({cause})") from error
        raise ModelError(
            f'"{name}" is no folder, and the hub did not give it ({type(error).__name__}). '
            "Check the name and the network, or give a folder."
        ) from error
