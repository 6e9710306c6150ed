"""The study's first step: adapting the encoder on unlabelled reports."""

from itertools import accumulate

from extrait.reading.corpus import Fields
from extrait.reading.unlabelled import read_documents
from extrait.render.progress import progress_bars
from extrait.text.characters import count_words
from extrait.training.adapt import adapt
from extrait.training.loop import start_accelerator
from extrait.training.recipe import load_step

# About a million word pieces, read once.
WORDS = 690_000
SETTINGS = {"epochs": 1, "validate_every": 130, "validation.max_windows": 60}


def adapted(unlabelled, model, output):
    """Adapt on the shortest reports, so that the words come from as many as possible."""
    documents = sorted(read_documents([unlabelled], Fields()), key=lambda each: len(each.text))
    totals = [*accumulate(count_words(each.text) for each in documents)]
    count = sum(total <= WORDS for total in totals)
    settings = load_step("adapt", SETTINGS)
    with progress_bars() as progress:
        accelerator = start_accelerator(settings)
        before, after = adapt(documents[:count], model, output, settings, accelerator, progress)
    return {"documents": count, "words": totals[count - 1], "before": before, "after": after}
