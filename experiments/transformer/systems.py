"""The rows of the study's table on one corpus, each as a job that returns its scores."""

import shutil
import sys
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np

import extrait
from experiments import results
from experiments.transformer.corpora import Subset
from extrait.models.folder import open_model
from extrait.neural.transformer import TransformerModel, classified
from extrait.reading.corpus import Fields
from extrait.render.progress import progress_bars
from extrait.scoring.scorer import FixedScores, Scorer
from extrait.selection.length import Length
from extrait.selection.summary import Request, make_summary
from extrait.text.tagger import load_tagger
from extrait.training.augmentation.corpus import TRAIN, augment
from extrait.training.data import open_corpus
from extrait.training.encodings import Encodings
from extrait.training.recipe import load_step
from extrait.training.run import train
from extrait.training.workshop import is_unfinished

SEEDS = (0, 1, 2)
METHODS = ("lead", "textrank", "positionrank", "biased-textrank", "default")
# Tried with the original encoder; the best on the slice of train is used for every encoder.
CHOICES = {
    "mean, mle": {},
    "mean, soft": {"objective": "soft"},
    "mean, linear, soft": {"objective": "soft", "classifier.hidden": 0},
    "cls, soft": {"objective": "soft", "classifier.pooling": "cls"},
}
PAPER = {"adapt.epochs": 0, "augment.copies": 0}


@dataclass(frozen=True)
class Systems:
    subset: Subset
    original: str
    adapted: Path
    folder: Path

    def before_adaptation(self):
        jobs = {"baselines": self._baselines, "original": self._original}
        return {f"{self.subset.name}-{name}": job for name, job in jobs.items()}

    def after_adaptation(self):
        jobs = {
            "adapted": lambda: self._classifiers(self.adapted, self.subset.data, self._chosen()),
            "guarded": partial(self._augmented, guards=True),
            "unguarded": partial(self._augmented, guards=False),
        }
        return {f"{self.subset.name}-{name}": job for name, job in jobs.items()}

    def _baselines(self):
        scores = {name: [self._score(extrait.load(name).scorer)] for name in METHODS}
        scores["lead-3"] = [self._score(extrait.load("lead").scorer, Length(sentences=3))]
        scores["pytextrank"] = [self._score(_pytextrank(), selection="plain")]
        scores["fine-tuned"] = [
            self._run("default", self.subset.data, {"init": "default", "seed": seed})[1]
            for seed in SEEDS
        ]
        return {"scores": scores}

    def _original(self):
        settings, data = {"encoder.model": self.original}, self.subset.data
        tried = {
            name: self._run("transformer", data, settings | changes, is_scored=False)[0]
            for name, changes in CHOICES.items()
        }
        chosen = max(tried, key=tried.get)
        return self._classifiers(self.original, data, chosen) | {"tried": tried, "chosen": chosen}

    def _chosen(self):
        return results.load_all(self.folder)[f"{self.subset.name}-original"]["chosen"]

    def _augmented(self, *, guards):
        output, told = self.subset.folder / f"guards-{guards}", {}
        if not (output / TRAIN).exists():
            corpus = open_corpus(self.subset.data, Fields(), "", 0, sys.maxsize)
            settings = load_step("augment", {"guards": guards})
            with progress_bars() as progress:
                told = asdict(augment(corpus, str(self.adapted), output, settings, progress))
                del told["samples"]
        return self._classifiers(self.adapted, output, self._chosen()) | told

    def _classifiers(self, encoder, data, chosen):
        """Our classifier with each seed, and the paper's, which draws nothing but its batches."""
        settings = {"encoder.model": str(encoder)}
        ours = [
            self._run("transformer", data, settings | CHOICES[chosen] | {"seed": seed})[1]
            for seed in SEEDS
        ]
        return {
            "scores": {"ours": ours, "paper": [self._run("camembert", data, settings | PAPER)[1]]}
        }

    def _run(self, recipe, data, settings, *, is_scored=True):
        """Return the best score on the slice of train, and the scores of that model."""
        cache = self.subset.folder
        output = cache / f"model-{results.name_of(recipe, data.name, settings)}"
        options = {"cache": cache, "workers": 1, "overwrite": not is_unfinished(output)}
        history = train(recipe, [data], output, settings, fields=Fields(), **options)
        scores = self._score(_scorer(output, cache)) if is_scored else None
        shutil.rmtree(output)
        return max(entry["score"] for entry in history), scores

    def _score(self, scorer, length=None, selection="readable"):
        request, scores = Request(length or self.subset.length, selection=selection), []
        for record in self.subset.scored:
            summary = make_summary(record.document(), scorer, request)
            scores.append(extrait.rouge(summary, record.references, "fr", metrics=results.METRICS))
        return results.columns(scores)


def _scorer(folder, cache):
    """As `extrait.load`, but a frozen encoder reads each document once for all its classifiers."""
    model = open_model(folder)
    if model.config["architecture"] != "transformer":
        return model.scorer()
    opened = TransformerModel(model.config, model.weights)
    encode = Encodings(opened.encoder, cache, "float32")
    return Scorer(partial(classified, encode, opened.classifier))


def _pytextrank():
    """The package's own ranking, of the same sentences as the other systems see."""
    import pytextrank  # noqa: F401 (it registers its component)

    tagger = load_tagger("fr")
    ranker = tagger.add_pipe("textrank")

    def gains(analysis):
        from spacy.tokens import Doc

        [document] = analysis.documents
        parts = [tagger.make_doc(each.text) for each in document.sentences]
        for part in parts:
            for token in part:
                token.is_sent_start = token.i == 0
        whole = Doc.from_docs(list(tagger.pipe(parts, disable=["textrank"])))
        ranked = ranker(whole)._.textrank.calc_sent_dist(limit_phrases=15)
        assert len(ranked) == len(parts)
        return [FixedScores(1 - np.array([each.distance for each in ranked]) + 1e-9)]

    return Scorer(gains)
