"""What a transformer's recipe may do before training: adapt the encoder, augment the corpora."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from extrait.document import Document
from extrait.errors import OptionError
from extrait.files import write_atomically
from extrait.neural.pretrained import load_masked_model, shown_name
from extrait.reading.corpus import Fields
from extrait.reading.unlabelled import read_documents
from extrait.text.hyphens import tidy_sentences
from extrait.text.tagger import load_tagger
from extrait.training.adapt import adapt
from extrait.training.augmentation.corpus import TRAIN, augment, corpus_language
from extrait.training.augmentation.rules import Rules
from extrait.training.data import Corpus, digest
from extrait.training.loop import check_loop
from extrait.training.recipe import Settings, step_settings
from extrait.training.workshop import Workshop, is_unfinished


def check_steps(settings: Settings, corpora: Sequence[Corpus], fields: Fields) -> object:
    """Meet what would stop a step before any starts. Return a fingerprint of the other data."""
    if settings["init"]:
        raise OptionError("with init, the encoder is set: add adapt.epochs=0 and augment.copies=0.")
    load_masked_model(settings["encoder.model"])
    check_loop(step_settings(settings, "adapt"))
    for language in map(corpus_language, corpora if settings["augment.copies"] else ()):
        Rules(language)
        load_tagger(language, settings["augment.tagger"])
    return [digest(each.text).hex() for each in _other_documents(settings, fields)]


def take_steps(
    settings: Settings, corpora: Sequence[Corpus], fields: Fields, workshop: Workshop
) -> tuple[Settings, list[Corpus], list[str]]:
    """Return the settings and the corpora to train with, and notes for the card."""
    model, notes, corpora = settings["encoder.model"], [], list(corpora)
    if settings["adapt.epochs"]:
        # Under the model's own name, which the card then gives.
        folder = workshop.work / f"{Path(shown_name(model)).name}-adapted"
        told = _once(folder, workshop, partial(_adapt, settings, corpora, fields, folder, workshop))
        notes.append(f"Adapted from {shown_name(model)}. {told}")
        model = str(folder)
    for place, corpus in enumerate(corpora if settings["augment.copies"] else ()):
        output, own = workshop.work / f"augmented-{place}", step_settings(settings, "augment")
        work = partial(augment, corpus, model, output, own, workshop.progress)
        with workshop.accelerator.main_process_first():
            notes.append(f"{corpus.name} is augmented: {_once(output, workshop, work)}")
        corpora[place] = corpus.training_on(output / TRAIN)
    return settings | {"encoder.model": model}, corpora, notes


def _once(folder: Path, workshop: Workshop, step: Callable[[], object]) -> str:
    """Take a step unless an earlier try finished it, and return what it has to say."""
    note = folder.with_name(f"{folder.name}.json")
    told: str = json.loads(note.read_bytes()) if note.exists() else str(step())
    if workshop.accelerator.is_main_process:
        write_atomically(note, json.dumps(told).encode())
    return told


def _adapt(
    settings: Settings, corpora: Sequence[Corpus], fields: Fields, folder: Path, workshop: Workshop
) -> str:
    def content(document: Document) -> bytes:
        return digest(*tidy_sentences(document))

    validation = {content(record.document()) for each in corpora for record in each.validation}
    own = (record.document() for each in corpora for record in each.training_records())
    documents = chain(own, _other_documents(settings, fields))
    before, after = adapt(
        (each for each in documents if content(each) not in validation),
        settings["encoder.model"],
        folder,
        step_settings(settings, "adapt"),
        workshop.accelerator,
        workshop.progress,
        overwrite=not is_unfinished(folder),
    )
    return f"Held-out perplexity: {before:.2f} before, {after:.2f} after."


def _other_documents(settings: Settings, fields: Fields) -> Iterator[Document]:
    return read_documents([Path(settings["adapt.data"])] if settings["adapt.data"] else [], fields)
