"""A whole training run, from corpora to a model folder."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from rich.progress import Progress

from extrait import __version__
from extrait.arrays import Arrays
from extrait.errors import MissingExtraError, OptionError
from extrait.models.folder import Model, check_model, open_model, save_model
from extrait.models.locating import locate_model
from extrait.reading.corpus import Fields
from extrait.render.progress import progress_bars
from extrait.text.analysis import Analysis
from extrait.training.card import model_card
from extrait.training.data import Corpus, open_corpus
from extrait.training.examples import Examples
from extrait.training.output import claim_output
from extrait.training.recipe import Settings, load_recipe, section
from extrait.training.validation import overall, validate

try:
    from extrait.training.coverage import CoverageLearner
    from extrait.training.learner import Learner
    from extrait.training.loop import fit
except ModuleNotFoundError as error:
    raise MissingExtraError(f"training ({error.name} is missing)", "neural") from error

_LEARNERS: dict[str, Callable[[Settings, Model | None], Learner]] = {"coverage": CoverageLearner}


def train(
    recipe: str,
    data: Sequence[Path],
    output: Path,
    changes: Mapping[str, Any],
    *,
    fields: Fields,
    licences: Sequence[str] = (),
    cache: Path | None = None,
    overwrite: bool = False,
) -> list[dict[str, float]]:
    """Train a model into `output`, or finish the same run there; return its history."""
    settings = load_recipe(recipe, changes)
    if licences and len(licences) != len(data):
        raise OptionError("give one --licence for each --data, or none.")
    learner = _LEARNERS[settings["architecture"]](settings, _initial_model(settings["init"]))
    held_out = section(settings, "validation")
    with progress_bars() as progress:
        corpora = [
            open_corpus(path, fields, licence, held_out["share"], held_out["max_documents"])
            for path, licence in progress.track(
                list(zip(data, licences or [""] * len(data), strict=True)), description="Checking"
            )
        ]
        run = _fingerprint(settings, [corpus.fingerprint for corpus in corpora])
        work = claim_output(output, run, overwrite=overwrite)
        examples = [_examples(corpus, learner, cache or work, progress) for corpus in corpora]

        def judge(epoch: int, best: float) -> float:
            model = learner.model()
            validations = [validate(model, corpus) for corpus in corpora]
            if overall(validations) > best:
                save_model(model, model_card(recipe, settings, corpora, validations, epoch), output)
            return overall(validations)

        history = fit(learner, examples, settings, judge, work / "checkpoint.safetensors", progress)
    shutil.rmtree(work)
    return history


def _initial_model(name: str) -> Model | None:
    if not name:
        return None
    folder = locate_model(name)
    model = open_model(folder)
    check_model(model, folder)
    return model


def _examples(corpus: Corpus, learner: Learner, folder: Path, progress: Progress) -> Examples:
    path = folder / f"{_fingerprint(corpus.fingerprint, learner.preparation())}.examples"
    if path.exists():
        return Examples(path)

    def prepared() -> Iterator[tuple[int, Arrays]]:
        records = corpus.training_records()
        for record in progress.track(records, corpus.size, description=f"Labelling {corpus.name}"):
            analysis = Analysis([record.document()])
            yield len(analysis.tokens.keys), learner.prepare(analysis, record.references[0])

    progress.console.print(f"{corpus.name}: labelling {corpus.size:,} documents.")
    return Examples.write(path, prepared())


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps([__version__, *parts]).encode()).hexdigest()[:32]
