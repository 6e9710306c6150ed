"""The one training loop, on a CPU or a GPU, in one process or several."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator, InitProcessGroupKwargs
from rich.progress import Progress

from extrait.errors import TrainingError
from extrait.training.batches import Batch, plan_epoch
from extrait.training.checkpoint import State, load_checkpoint, save_checkpoint
from extrait.training.examples import Examples
from extrait.training.learner import Learner, Lesson
from extrait.training.recipe import Settings

_CHECKPOINT_SECONDS = 30
_WARM_UP_SHARE = 0.1
# The other processes wait while the first labels a whole corpus.
_LONGEST_WAIT = timedelta(hours=24)


def _one_cycle(done: float) -> float:
    """Up in a line, then down along a cosine."""
    if done < _WARM_UP_SHARE:
        return done / _WARM_UP_SHARE
    return (1 + math.cos(math.pi * (done - _WARM_UP_SHARE) / (1 - _WARM_UP_SHARE))) / 2


SCHEDULES: dict[str, Callable[[float], float]] = {"one-cycle": _one_cycle, "constant": lambda _: 1}
"""The share of the peak learning rate, by the share of the run that is done."""


def start_accelerator(device: str) -> Accelerator:
    """Join the processes that a launcher started, if any. A GPU gets mixed precision."""
    on_gpu = device != "cpu" and torch.cuda.is_available()
    if device == "cuda" and not on_gpu:
        raise TrainingError("device is cuda, but torch finds no GPU.")
    half = "bf16" if on_gpu and torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return Accelerator(
        cpu=not on_gpu,
        mixed_precision=half if on_gpu else "no",
        kwargs_handlers=[InitProcessGroupKwargs(timeout=_LONGEST_WAIT)],
    )


@dataclass
class Loop:
    """Every process takes a share of each batch. The first also validates and saves."""

    learner: Learner
    corpora: Sequence[Examples]
    settings: Settings
    judge: Callable[[int, float], float]
    """Given the epoch and the best score so far: validate, keep the model if better, score it."""
    checkpoint: Path
    accelerator: Accelerator
    progress: Progress
    state: State = field(default_factory=State)

    def run(self) -> list[dict[str, float]]:
        """Train from the checkpoint, if there is one, to the last epoch; return the history."""
        settings, progress = self.settings, self.progress
        peaks = self._start()
        # The weights that it starts from are in the running, so training cannot make them worse.
        if not self.state.history and (settings["init"] or not settings["epochs"]):
            self._finish_epoch(0, 1)
        epochs = range(1, settings["epochs"] + 1)
        steps = sum(len(plan_epoch(self.corpora, settings, epoch)) for epoch in epochs)
        task = progress.add_task("Training", total=steps, completed=self.state.step)
        first_step, saved = 0, time.monotonic()
        for epoch in epochs:
            batches = plan_epoch(self.corpora, settings, epoch)
            for batch in batches[self.state.step - first_step :]:
                done = (self.state.step + 0.5) / steps
                for group, peak in zip(self._optimizer.param_groups, peaks, strict=True):
                    group["lr"] = peak * SCHEDULES[settings["schedule"]](done)
                self._step(batch, done)
                progress.advance(task)
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self._save()
                    saved = time.monotonic()
            first_step += len(batches)
            if all(entry["epoch"] != epoch for entry in self.state.history):
                self._finish_epoch(epoch, len(batches))
        return self.state.history

    def _start(self) -> list[float]:
        """Make or restore the parameters, and return each group's peak learning rate."""
        optimizer = self.learner.start(self.corpora, self.accelerator.device)
        for note in self.learner.notes:
            self.progress.console.print(note)
        if self.checkpoint.exists():
            self.state = load_checkpoint(self.checkpoint, self.learner.parameters, optimizer)
            self.progress.console.print(f"Resuming at step {self.state.step}.")
        self._optimizer = self.accelerator.prepare(optimizer)
        self.accelerator.wait_for_everyone()
        return [group["lr"] for group in optimizer.param_groups]

    def _step(self, batch: Batch, done: float) -> None:
        accelerator, state, began = self.accelerator, self.state, time.perf_counter()
        seed = [self.settings["seed"], state.step]
        lessons = [
            Lesson(self.corpora[corpus][place], np.random.default_rng([*seed, at]))
            for at, (corpus, place) in enumerate(batch)
            if at % accelerator.num_processes == accelerator.process_index
        ]
        torch.manual_seed(hash((*seed, accelerator.process_index)))
        self._optimizer.zero_grad()
        loss = torch.zeros((), device=accelerator.device)
        if lessons:
            with accelerator.autocast():
                loss = self.learner.loss(lessons, done) / len(batch)
            accelerator.backward(loss)
        parameters = list(self.learner.parameters.values())
        if accelerator.num_processes > 1:
            loss = accelerator.reduce(loss.detach(), "sum")
            for each in parameters:
                own = torch.zeros_like(each) if each.grad is None else each.grad
                each.grad = accelerator.reduce(own, "sum")
        norm = accelerator.clip_grad_norm_(parameters, self.settings["max_gradient_norm"])
        # In fp16 a gradient overflows now and then, and that step is skipped.
        if not math.isfinite(loss.item() + (0 if accelerator.scaler else norm.item())):
            raise TrainingError(
                f"the loss is no longer a number at step {state.step}. The best weights so far "
                "are kept; try a lower learning_rate."
            )
        self._optimizer.step()
        state.step += 1
        state.loss_sum += loss.item()
        state.seconds += time.perf_counter() - began

    def _finish_epoch(self, epoch: int, steps: int) -> None:
        state = self.state
        best = max((entry["score"] for entry in state.history), default=-1.0)
        score = self.judge(epoch, best) if self.accelerator.is_main_process else best
        loss, seconds = state.loss_sum / steps, state.seconds
        state.history.append({"epoch": epoch, "loss": loss, "score": score, "seconds": seconds})
        state.loss_sum = state.seconds = 0.0
        self._save()
        trained = f"loss {loss:.3f}, " if epoch else ""
        kept = " (best so far)" if score > best else ""
        self.progress.console.print(
            f"Epoch {epoch}: {trained}validation ROUGE {100 * score:.2f}{kept}"
        )

    def _save(self) -> None:
        if self.accelerator.is_main_process:
            save_checkpoint(self.checkpoint, self.state, self.learner.parameters, self._optimizer)
