"""Adapting a transformer to a domain: masked-word training goes on, on its documents."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from accelerate import Accelerator
from rich.progress import Progress

from extrait.arrays import Arrays
from extrait.document import Document
from extrait.errors import InputError, OptionError
from extrait.neural.pretrained import (
    Tokenizer,
    Transformer,
    load_masked_model,
    load_tokenizer,
    window_size,
)
from extrait.text.hyphens import tidy_sentences
from extrait.training.data import digest, held_out_count
from extrait.training.examples import Examples
from extrait.training.loop import Loop, Verdict, check_loop
from extrait.training.masked import MaskedTrainee
from extrait.training.new_words import add_words
from extrait.training.recipe import Settings
from extrait.training.workshop import Workshop, fingerprint, open_workshop

_SMALLEST_WINDOW = 8


class Perplexities(NamedTuple):
    """On the held-out documents, with the same pieces masked."""

    before: float
    after: float


def adapt(
    documents: Iterable[Document],
    name: str,
    output: Path,
    settings: Settings,
    accelerator: Accelerator,
    progress: Progress,
    *,
    overwrite: bool = False,
) -> Perplexities:
    """Write the adapted model to `output` as a transformers folder, or finish that run there."""
    check_loop(settings)
    model, tokenizer = load_masked_model(name), load_tokenizer(name)
    if (window := min(settings["window"], window_size(model, tokenizer))) < _SMALLEST_WINDOW:
        raise OptionError(f"window must be {_SMALLEST_WINDOW} or more.")
    trainee = MaskedTrainee(model, tokenizer, settings)
    with tempfile.TemporaryFile() as file:
        texts = _Texts(progress.track(documents, description="Reading"), file, settings)
        run = fingerprint(name, settings, texts.fingerprint)
        with open_workshop(output, run, accelerator, progress, overwrite=overwrite) as workshop:
            if settings["new_words"]:
                words = add_words(model, tokenizer, texts.training(), settings["new_words"])
                trainee.notes.append(
                    f"Added {len(words):,} words ({', '.join(words[:5])}). "
                    "Both perplexities are over the new vocabulary."
                )
            training, held_out = _windows(texts, tokenizer, window, settings, workshop)
            trainee.notes.append(
                f"Training on {training.lengths.sum():,} word pieces; "
                f"{held_out.lengths.sum():,} of other documents are held out."
            )

            def judge(moment: str, best: float) -> Verdict:
                perplexity = trainee.perplexity(held_out)
                if -perplexity > best:
                    _save(model, tokenizer, output, workshop.work)
                return Verdict(-perplexity, f"held-out perplexity {perplexity:.2f}")

            history = Loop(trainee, [training], settings, judge, workshop).run(judge_first=True)
    return Perplexities(-history[0]["score"], -max(entry["score"] for entry in history))


class _Texts:
    """The distinct documents' prose, kept in a file and parted by content."""

    def __init__(self, documents: Iterable[Document], file: IO[bytes], settings: Settings) -> None:
        self._file = file
        self._places: dict[bytes, int] = {}
        for document in documents:
            text = " ".join(tidy_sentences(document))
            self._places[digest(text)] = file.tell()
            file.write(text.encode(errors="replace") + b"\n")
        if len(self._places) < 2:
            raise InputError("one document is too few to adapt on and validate. Give two or more.")
        self._order = sorted(self._places)
        self.held_out_count = held_out_count(len(self._order), settings["validation.share"])
        self.fingerprint = digest(*map(bytes.hex, self._order)).hex()

    def training(self) -> Iterator[str]:
        return map(self._text, self._order[self.held_out_count :])

    def held_out(self) -> Iterator[str]:
        return map(self._text, self._order[: self.held_out_count])

    def _text(self, key: bytes) -> str:
        self._file.seek(self._places[key])
        return self._file.readline().decode().rstrip()


def _windows(
    texts: _Texts, tokenizer: Tokenizer, size: int, settings: Settings, workshop: Workshop
) -> tuple[Examples, Examples]:
    """Return the training windows, and held-out ones spread over all the held-out text."""
    training, whole, spread = (workshop.work / name for name in ("training", "whole", "spread"))
    with workshop.accelerator.main_process_first():
        if not spread.exists():
            Examples.write(training, packed(texts.training(), tokenizer, size))
            held_out = Examples.write(whole, packed(texts.held_out(), tokenizer, size))
            most = settings["validation.max_windows"]
            places = range(0, len(held_out), max(len(held_out) // most, 1))
            Examples.write(spread, (held_out[place] for place in islice(places, most)))
    return Examples(training), Examples(spread)


def packed(texts: Iterable[str], tokenizer: Tokenizer, size: int) -> Iterator[Arrays]:
    """Yield full windows, so that no work goes to padding. A separator parts the documents."""

    def window(pieces: list[int]) -> Arrays:
        whole = np.array([tokenizer.cls_token_id, *pieces, tokenizer.sep_token_id], np.int32)
        return {"pieces": whole, "length": np.array([len(whole)])}

    left: list[int] = []
    for text in texts:
        pieces = tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        left += [tokenizer.sep_token_id] * bool(left) + pieces
        end = len(left) - len(left) % (size - 2)
        yield from (window(left[start : start + size - 2]) for start in range(0, end, size - 2))
        left = left[end:]
    if left:
        yield window(left)


def _save(model: Transformer, tokenizer: Tokenizer, output: Path, work: Path) -> None:
    """Move whole files into place, and the config last."""
    draft = work / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    model.save_pretrained(draft)
    tokenizer.save_pretrained(draft)
    for path in sorted(draft.iterdir(), key=lambda path: path.name == "config.json"):
        path.replace(output / path.name)
