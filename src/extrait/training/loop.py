"""The one training loop, on a CPU or a GPU, in one process or several."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

import numpy as np
import torch

# Its functions take the process group as a default argument. Imported after the group is made,
# as an optimizer would do, it keeps gloo's threads alive, and they abort the process at its exit.
import torch.distributed.nn
from accelerate import Accelerator, InitProcessGroupKwargs

from extrait.errors import TrainingError
from extrait.neural.precision import DEVICES, PRECISIONS, choose_device, fastest_type, mixed
from extrait.training.batches import Batch, plan_epoch
from extrait.training.checkpoint import State, load_checkpoint, save_checkpoint
from extrait.training.examples import Examples
from extrait.training.learner import Lesson, Trainee
from extrait.training.recipe import Settings, check_choice
from extrait.training.workshop import Workshop

# A large model's checkpoints come further apart, so that they take a small share of the time.
_CHECKPOINT_SECONDS, _CHECKPOINT_SHARE = 30, 0.03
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


def check_loop(settings: Settings) -> None:
    for key, choices in (("schedule", SCHEDULES), ("device", DEVICES), ("precision", PRECISIONS)):
        check_choice(settings, key, choices)


def start_accelerator(settings: Settings) -> Accelerator:
    """Join the processes that a launcher started, if any."""
    device = choose_device(settings["device"])
    # Only float16 needs its gradients scaled; the loop itself picks the type.
    is_scaled = fastest_type(device, settings["precision"]) is torch.float16
    return Accelerator(
        cpu=device.type == "cpu",
        mixed_precision="fp16" if is_scaled else "no",
        kwargs_handlers=[InitProcessGroupKwargs(timeout=_LONGEST_WAIT)],
    )


class Verdict(NamedTuple):
    score: float
    """Higher is better."""
    told: str
    """For the log."""


@dataclass
class Loop:
    """Every process takes a share of each batch. The first also validates and saves."""

    trainee: Trainee
    corpora: Sequence[Examples]
    settings: Settings
    judge: Callable[[str, float], Verdict]
    """Given the moment and the best score so far: validate, and keep the model if it is better."""
    workshop: Workshop
    state: State = field(default_factory=State)

    def run(self, *, judge_first: bool) -> list[dict[str, float]]:
        """Train from the checkpoint, if there is one, to the last epoch; return the history.

        With `judge_first`, the first weights are in the running, so training cannot lose.
        """
        settings, progress = self.settings, self.workshop.progress
        peaks = self._start()
        if not self.state.history and (judge_first or not settings["epochs"]):
            self._validate("epoch 0", 0)
        epochs = range(1, settings["epochs"] + 1)
        steps = sum(len(plan_epoch(self.corpora, settings, epoch)) for epoch in epochs)
        task = progress.add_task("Training", total=steps, completed=self.state.step)
        first_step, state, every = 0, self.state, settings["validate_every"]
        for epoch in epochs:
            batches = plan_epoch(self.corpora, settings, epoch)
            for batch in batches[state.step - first_step :]:
                done = (state.step + 0.5) / steps
                for group, peak in zip(self._optimizer.param_groups, peaks, strict=True):
                    group["lr"] = peak * SCHEDULES[settings["schedule"]](done)
                self._step(batch, done)
                progress.advance(task)
                share = (state.step - first_step) / len(batches)
                if share == 1:
                    self._validate(f"epoch {epoch}", epoch)
                elif every and state.step % every == 0:
                    self._validate(f"step {state.step}", epoch - 1 + share)
                elif time.monotonic() > self._next_save:
                    self._save()
            first_step += len(batches)
        progress.remove_task(task)
        return state.history

    def _start(self) -> list[float]:
        """Make or restore the parameters, and return each group's peak learning rate."""
        accelerator, console = self.workshop.accelerator, self.workshop.progress.console
        optimizer = self.trainee.start(self.corpora, self.workshop)
        for note in self.trainee.notes:
            console.print(note)
        self._checkpoint = self.workshop.work / "checkpoint.safetensors"
        if self._checkpoint.exists():
            self.state = load_checkpoint(self._checkpoint, self.trainee.parameters, optimizer)
            console.print(f"Resuming at step {self.state.step}.")
        self._optimizer = accelerator.prepare(optimizer)
        self._next_save = time.monotonic() + _CHECKPOINT_SECONDS
        accelerator.wait_for_everyone()
        return [group["lr"] for group in optimizer.param_groups]

    def _step(self, batch: Batch, done: float) -> None:
        accelerator, state, began = self.workshop.accelerator, self.state, time.process_time()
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
            with mixed(accelerator.device, self.settings["precision"]):
                loss = self.trainee.loss(lessons, done) / len(batch)
            accelerator.backward(loss)
        parameters = list(self.trainee.parameters.values())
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
        state.seconds += time.process_time() - began

    def _validate(self, moment: str, epoch: float) -> None:
        state = self.state
        best = max((entry["score"] for entry in state.history), default=-math.inf)
        is_first = self.workshop.accelerator.is_main_process
        score, told = self.judge(moment, best) if is_first else (best, "")
        steps = state.step - (state.history[-1]["step"] if state.history else 0)
        loss = state.loss_sum / max(steps, 1)
        entry = {"step": state.step, "epoch": epoch, "score": score, "loss": loss}
        state.history.append(entry | {"processor_seconds": state.seconds})
        state.loss_sum = state.seconds = 0.0
        self._save()
        trained = f"loss {loss:.3f}, " if steps else ""
        kept = " (best so far)" if score > best else ""
        self.workshop.progress.console.print(f"{moment.capitalize()}: {trained}{told}{kept}")

    def _save(self) -> None:
        began = time.monotonic()
        if self.workshop.accelerator.is_main_process:
            save_checkpoint(self._checkpoint, self.state, self.trainee.parameters, self._optimizer)
        spent = time.monotonic() - began
        self._next_save = began + max(_CHECKPOINT_SECONDS, spent / _CHECKPOINT_SHARE)
