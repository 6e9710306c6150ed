"""The one training loop."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from extrait.errors import TrainingError
from extrait.training.batches import plan_epoch
from extrait.training.checkpoint import State, load_checkpoint, save_checkpoint
from extrait.training.examples import Examples
from extrait.training.learner import Learner
from extrait.training.recipe import Settings

_CHECKPOINT_SECONDS = 30
_WARM_UP_SHARE = 0.1
_MAX_GRADIENT_NORM = 1.0

Judge = Callable[[int, float], float]
"""Given the epoch and the best score so far: validate, keep the model if better, and score it."""


def fit(
    learner: Learner,
    corpora: Sequence[Examples],
    settings: Settings,
    judge: Judge,
    checkpoint: Path,
    progress: Progress,
) -> list[dict[str, float]]:
    """Train from the checkpoint, if there is one, to the last epoch; return the history."""
    optimizer = learner.start(corpora)
    peaks = [group["lr"] for group in optimizer.param_groups]
    state = State()
    if checkpoint.exists():
        state = load_checkpoint(checkpoint, learner.parameters, optimizer)
        progress.console.print(f"Resuming at step {state.step}.")

    def finish_epoch(epoch: int, loss: float) -> None:
        best = max((entry["score"] for entry in state.history), default=-1.0)
        score = judge(epoch, best)
        state.history.append({"epoch": epoch, "loss": loss, "score": score})
        state.loss_sum = 0.0
        save_checkpoint(checkpoint, state, learner.parameters, optimizer)
        trained = f"loss {loss:.3f}, " if epoch else ""
        kept = " (best so far)" if score > best else ""
        progress.console.print(f"Epoch {epoch}: {trained}validation ROUGE {100 * score:.2f}{kept}")

    # The weights that it starts from are in the running, so that training cannot make them worse.
    if settings["init"] and not state.history:
        finish_epoch(0, 0.0)
    epochs = range(1, settings["epochs"] + 1)
    steps = sum(len(plan_epoch(corpora, settings, epoch)) for epoch in epochs)
    task = progress.add_task("Training", total=steps, completed=state.step)
    first_step, saved = 0, time.monotonic()
    for epoch in epochs:
        batches = plan_epoch(corpora, settings, epoch)
        for batch in batches[state.step - first_step :]:
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                group["lr"] = peak * _one_cycle((state.step + 0.5) / steps)
            random = np.random.default_rng([settings["seed"], epoch, state.step])
            loss = learner.loss([corpora[corpus][place] for corpus, place in batch], random)
            state.loss_sum += _step(loss, learner, optimizer, state.step)
            state.step += 1
            progress.advance(task)
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, state, learner.parameters, optimizer)
                saved = time.monotonic()
        first_step += len(batches)
        if all(entry["epoch"] != epoch for entry in state.history):
            finish_epoch(epoch, state.loss_sum / len(batches))
    return state.history


def _step(
    loss: torch.Tensor, learner: Learner, optimizer: torch.optim.Optimizer, step: int
) -> float:
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    norm = torch.nn.utils.clip_grad_norm_(learner.parameters.values(), _MAX_GRADIENT_NORM)
    if not math.isfinite(loss.item() + norm.item()):
        raise TrainingError(
            f"the loss is no longer a number at step {step}. The best weights so far are kept; "
            "try a lower learning_rate."
        )
    optimizer.step()
    return loss.item()


def _one_cycle(done: float) -> float:
    """Return the share of the peak learning rate: up in a line, then down along a cosine."""
    if done < _WARM_UP_SHARE:
        return done / _WARM_UP_SHARE
    return (1 + math.cos(math.pi * (done - _WARM_UP_SHARE) / (1 - _WARM_UP_SHARE))) / 2
