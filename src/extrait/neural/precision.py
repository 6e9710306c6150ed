"""Where a network runs, and in which type it multiplies fastest there."""

import torch

from extrait.errors import OptionError

DEVICES = ("auto", "cpu", "cuda")
PRECISIONS = ("auto", "float32")


def choose_device(name: str = "auto") -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise OptionError("device is cuda, but torch finds no GPU.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def fastest_type(device: torch.device, precision: str = "auto") -> torch.dtype:
    """Return a half type where the hardware has one. Emulated, it would be slower."""
    if precision == "float32":
        return torch.float32
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def mixed(device: torch.device, precision: str = "auto") -> torch.autocast:
    """Return the context in which products are made in the fastest type."""
    kind = fastest_type(device, precision)
    return torch.autocast(device.type, kind, enabled=kind is not torch.float32)
