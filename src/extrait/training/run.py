"""A whole training run, from corpora to a model folder."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from extrait.errors import OptionError
from extrait.models.folder import Model, check_model, open_model, save_model
from extrait.models.locating import locate_model
from extrait.reading.corpus import Fields
from extrait.render.progress import progress_bars
from extrait.training.card import model_card
from extrait.training.data import Corpus, open_corpus
from extrait.training.examples import Examples
from extrait.training.learner import Learner
from extrait.training.loop import Loop, Verdict, check_loop, start_accelerator
from extrait.training.preparation import prepared
from extrait.training.recipe import Settings, load_recipe, section
from extrait.training.validation import overall, validate
from extrait.training.workshop import Workshop, fingerprint, open_workshop

# Each in the module named after its architecture, since transformers is slow to import.
_LEARNERS = {
    "coverage": "CoverageLearner",
    "recurrent": "RecurrentLearner",
    "transformer": "TransformerLearner",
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
    check_loop(settings)
    learner = _learner(settings)
    accelerator, held_out = start_accelerator(settings), section(settings, "validation")
    with progress_bars(quiet=not accelerator.is_main_process) as progress:
        named = list(zip(data, licences or [""] * len(data), strict=True))
        corpora = [
            open_corpus(path, fields, licence, held_out["share"], held_out["max_documents"])
            for path, licence in progress.track(named, description="Checking")
        ]
        inputs: list[object] = [corpus.fingerprint for corpus in corpora]
        if has_steps := settings.get("adapt.epochs") or settings.get("augment.copies"):
            from extrait.training import steps

            inputs.append(steps.check_steps(settings, corpora, fields))

        def judge(moment: str, best: float) -> Verdict:
            scorer = learner.scorer()
            validations = [validate(scorer, corpus) for corpus in corpora]
            score = overall(validations)
            if score > best:
                card = model_card(recipe, settings, corpora, validations, moment, learner.notes)
                save_model(learner.model(), card, output)
            return Verdict(score, f"validation ROUGE {100 * score:.2f}")

        run = fingerprint(settings, inputs)
        with open_workshop(
            output, run, accelerator, progress, cache=cache, overwrite=overwrite
        ) as workshop:
            if has_steps:
                adapted, corpora, notes = steps.take_steps(settings, corpora, fields, workshop)
                learner = _learner(adapted)
                learner.notes += notes
            with accelerator.main_process_first():
                examples = [
                    _examples(each, learner, settings, workshop, workers) for each in corpora
                ]
            loop = Loop(learner, examples, settings, judge, workshop)
            history = loop.run(judge_first=bool(settings["init"]))
    accelerator.end_training()
    return history if accelerator.is_main_process else []


def _learner(settings: Settings) -> Learner:
    architecture = settings["architecture"]
    kind = getattr(import_module(f"extrait.training.{architecture}"), _LEARNERS[architecture])
    learner: Learner = kind(settings, _initial_model(settings))
    return learner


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
    corpus: Corpus, learner: Learner, settings: Settings, workshop: Workshop, workers: int | None
) -> Examples:
    titled = settings.get("titled_share", 0.0)
    name = fingerprint(corpus.fingerprint, learner.prepare.args, titled)
    path = workshop.cache / f"{name}.examples"
    progress = workshop.progress
    if path.exists():
        return Examples(path)
    progress.console.print(f"{corpus.name}: labelling {corpus.size:,} documents.")
    examples = prepared(corpus.training_records(titled), corpus.size, learner.prepare, workers)
    return Examples.write(path, progress.track(examples, corpus.size, description="Labelling"))
