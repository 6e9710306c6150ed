"""A transformer's examples: a document's sentences, and a label for each."""

import numpy as np

from extrait.arrays import Arrays, BoolArray
from extrait.document import Document
from extrait.metrics.oracle import Overlap
from extrait.text.analysis import Analysis
from extrait.text.characters import split_words
from extrait.text.hyphens import tidy_sentences
from extrait.training.examples import pack
from extrait.training.labels import LABELS
from extrait.training.recipe import Settings

# A summary counts as copied where the document's sentences make up this much of it.
_COPIED_SHARE = 0.8
# Anything shorter could be in a summary by chance.
_FEWEST_WORDS = 4


def prepare(settings: Settings, document: Document, reference: str) -> Arrays:
    sentences = tidy_sentences(document)
    contained = _contained(sentences, reference) if settings["objective"] == "mle" else None
    if contained is None:
        analysis = Analysis([document])
        overlap = Overlap.of(analysis.tokens, reference, document.language)
        labels = LABELS[settings["objective"]](analysis, overlap, settings)
    else:
        labels = contained.astype(np.float32)
    return {
        "sentences": pack(sentences),
        "labels": labels.astype(np.float32),
        "is_copied": np.array([contained is not None]),
        "length": np.array([len(sentences)]),
    }


def _contained(sentences: list[str], reference: str) -> BoolArray | None:
    """Mark the sentences that the summary holds word for word; None if it is rewritten."""
    summary = split_words(reference)
    whole = f" {' '.join(summary)} "
    spelled = [f" {' '.join(split_words(sentence))} " for sentence in sentences]
    found = {each for each in spelled if each.count(" ") > _FEWEST_WORDS and each in whole}
    if sum(each.count(" ") - 1 for each in found) < _COPIED_SHARE * len(summary):
        return None
    return np.array([each in found for each in spelled])
