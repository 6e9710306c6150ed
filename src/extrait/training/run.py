"""A whole training run, from corpora to a model folder."""

import hashlib
import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rich.progress import Progress

from extrait import __version__
from extrait.errors import MissingExtraError, OptionError
from extrait.models.folder import Model, check_model, open_model, save_model
from extrait.models.locating import locate_model
from extrait.reading.corpus import Fields
from extrait.render.progress import progress_bars
from extrait.training.card import model_card
from extrait.training.data import Corpus, open_corpus
from extrait.training.examples import Examples
from extrait.training.output import WORK, claim_output
from extrait.training.preparation import prepared
from extrait.training.recipe import Settings, check_choice, load_recipe, section
from extrait.training.validation import overall, validate

try:
    from extrait.training.coverage import CoverageLearner
    from extrait.training.learner import Learner
    from extrait.training.loop import SCHEDULES, Loop, start_accelerator
    from extrait.training.recurrent import RecurrentLearner
except ModuleNotFoundError as error:
    raise MissingExtraError(f"training ({error.name} is missing)", "neural") from error

_LEARNERS: dict[str, Callable[[Settings, Model | None], Learner]] = {
    "coverage": CoverageLearner,
    "recurrent": RecurrentLearner,
}


def train(
    recipe: str,
    data: Sequence[Path],
    output: Path,
    changes: Mapping[str, Any],
    *,
    fields: Fields,
    licences: Sequence[str] = (),
    cache: Path | None = None,
    workers: int | None = None,
    overwrite: bool = False,
) -> list[dict[str, float]]:
    """Train a model into `output`, or finish the same run there; return its history.

    Of several processes, only the first has a history.
    """
    settings = load_recipe(recipe, changes)
    if licences and len(licences) != len(data):
        raise OptionError("give one --licence for each --data, or none.")
    check_choice(settings, "schedule", SCHEDULES)
    check_choice(settings, "device", ("auto", "cpu", "cuda"))
    learner = _LEARNERS[settings["architecture"]](settings, _initial_model(settings))
    accelerator = start_accelerator(settings["device"])
    is_first, held_out = accelerator.is_main_process, section(settings, "validation")
    with progress_bars(quiet=not is_first) as progress:
        named = list(zip(data, licences or [""] * len(data), strict=True))
        corpora = [
            open_corpus(path, fields, licence, held_out["share"], held_out["max_documents"])
            for path, licence in progress.track(named, description="Checking")
        ]
        run = _fingerprint(settings, [corpus.fingerprint for corpus in corpora])
        with accelerator.main_process_first():
            work = claim_output(output, run, overwrite=overwrite) if is_first else output / WORK
            examples = [
                _examples(each, learner, cache or work, workers, progress) for each in corpora
            ]

        def judge(epoch: int, best: float) -> float:
            model = learner.model()
            validations = [validate(model, corpus) for corpus in corpora]
            if overall(validations) > best:
                card = model_card(recipe, settings, corpora, validations, epoch, learner.notes)
                save_model(model, card, output)
            return overall(validations)

        checkpoint = work / "checkpoint.safetensors"
        history = Loop(learner, examples, settings, judge, checkpoint, accelerator, progress).run()
    accelerator.wait_for_everyone()
    accelerator.end_training()
    if is_first:
        shutil.rmtree(work)
    return history if is_first else []


def _initial_model(settings: Settings) -> Model | None:
    if not settings["init"]:
        return None
    folder = locate_model(settings["init"])
    model = open_model(folder)
    check_model(model, folder)
    if model.config["architecture"] != settings["architecture"]:
        raise OptionError(
            f"init={settings['init']} is not the kind of model that this recipe trains."
        )
    return model


def _examples(
    corpus: Corpus, learner: Learner, folder: Path, workers: int | None, progress: Progress
) -> Examples:
    path = folder / f"{_fingerprint(corpus.fingerprint, learner.prepare.args)}.examples"
    if path.exists():
        return Examples(path)
    progress.console.print(f"{corpus.name}: labelling {corpus.size:,} documents.")
    examples = prepared(corpus.training_records(), corpus.size, learner.prepare, workers)
    return Examples.write(path, progress.track(examples, corpus.size, description="Labelling"))


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps([__version__, *parts]).encode()).hexdigest()[:32]
