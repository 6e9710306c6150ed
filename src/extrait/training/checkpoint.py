"""Where a run stands, saved so that it can go on after a kill exactly as it would have."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import safetensors.torch
import torch

from extrait.errors import TrainingError
from extrait.files import write_atomically


@dataclass
class State:
    step: int = 0
    history: list[dict[str, float]] = field(default_factory=list)
    """For each validation: its step and epoch, the score, and the loss and time of training."""
    loss_sum: float = 0.0
    seconds: float = 0.0
    """Both over the steps since the last validation."""


def save_checkpoint(
    path: Path,
    state: State,
    parameters: dict[str, torch.nn.Parameter],
    optimizer: torch.optim.Optimizer,
) -> None:
    tensors = {f"parameter/{name}": values.detach() for name, values in parameters.items()}
    for place, moments in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{place}/{name}": values for name, values in moments.items()}
    write_atomically(path, safetensors.torch.save(tensors, {"state": json.dumps(asdict(state))}))


def load_checkpoint(
    path: Path, parameters: dict[str, torch.nn.Parameter], optimizer: torch.optim.Optimizer
) -> State:
    """Put the saved values back into the parameters and the optimizer."""
    try:
        with safetensors.safe_open(path, "pt") as file, torch.no_grad():
            for name, values in parameters.items():
                values.copy_(file.get_tensor(f"parameter/{name}"))
            moments: dict[int, dict[str, torch.Tensor]] = {}
            for key in file.keys():  # noqa: SIM118 (it is no dict)
                if key.startswith("optimizer/"):
                    _, place, name = key.split("/")
                    moments.setdefault(int(place), {})[name] = file.get_tensor(key)
            optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
            return State(**json.loads(file.metadata()["state"]))
    except (safetensors.SafetensorError, LookupError, RuntimeError, TypeError, ValueError) as error:
        raise TrainingError(
            f"{path}: the checkpoint is damaged. The best weights so far are untouched; "
            "to train again from the start, pass --overwrite."
        ) from error
