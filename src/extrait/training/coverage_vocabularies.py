"""Choosing the terms and the pairs that the coverage network keeps a vector for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from extrait.arrays import Arrays, IntArray
from extrait.models.folder import Model
from extrait.scoring.coverage.vocabulary import Vocabulary, pair_keys
from extrait.training.examples import Examples, every_example
from extrait.training.recipe import Settings

_KEYS: dict[str, Callable[[Arrays], IntArray]] = {
    "term": lambda example: example["term_keys"],
    "pair": lambda example: pair_keys(
        example["term_keys"], example["pair_lefts"], example["pair_rights"]
    )[example["is_pair"]],
}
# Only this many of the commonest keys are followed, so that memory does not grow with the corpus.
_FOLLOWED, _DOCUMENTS_AT_ONCE = 2_000_000, 1000


def choose_vocabularies(
    corpora: Sequence[Examples], settings: Settings, init: Model | None
) -> dict[str, Vocabulary]:
    """Return the keys that are in most documents, and then all that `init` knows."""
    vocabularies = {}
    for kind, keys_of in _KEYS.items():
        keys, counts = _commonest(map(keys_of, every_example(corpora)))
        keys = keys[counts >= settings[f"vocabulary.min_{kind}_documents"]]
        keys = keys[: settings[f"vocabulary.max_{kind}s"]]
        keys = np.append(keys, init.weights[f"{kind}_vocabulary"]) if init else keys
        has_slot = Vocabulary(keys).rows(keys) == np.arange(1, len(keys) + 1)
        vocabularies[kind] = Vocabulary(keys[has_slot])
    return vocabularies


def _commonest(documents: Iterator[IntArray]) -> tuple[IntArray, IntArray]:
    """Return keys by the falling number of documents that hold them, and those numbers."""
    keys = counts = np.zeros(0, np.int64)
    while some := list(islice(documents, _DOCUMENTS_AT_ONCE)):
        new, new_counts = np.unique(np.concatenate(some), return_counts=True)
        keys, places = np.unique(np.append(keys, new), return_inverse=True)
        counts = np.bincount(places, np.append(counts, new_counts)).astype(np.int64)
        order = np.argsort(-counts, kind="stable")[:_FOLLOWED]
        keys, counts = keys[order], counts[order]
    return keys, counts
