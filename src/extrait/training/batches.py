"""Which examples make each batch of an epoch."""

from collections.abc import Sequence

import numpy as np

from extrait.training.examples import Examples
from extrait.training.recipe import Settings

Batch = list[tuple[int, int]]
"""Each example's corpus, and its place there."""


def plan_epoch(corpora: Sequence[Examples], settings: Settings, epoch: int) -> list[Batch]:
    """Return batches of documents of like length, in random order. It depends on the seed alone."""
    random = np.random.default_rng([settings["seed"], epoch])
    sizes = np.array([len(corpus) for corpus in corpora])
    shares = sizes ** (1 - settings["balance"])
    draws = np.rint(shares * sizes.sum() / shares.sum()).astype(np.int64)
    drawn = [
        (corpus, int(place))
        for corpus, (size, draw) in enumerate(zip(sizes, draws, strict=True))
        for place in np.resize(random.permutation(size), draw)
    ]
    lengths = np.array([corpora[corpus].lengths[place] for corpus, place in drawn])
    batches: list[Batch] = []
    noise, filled = settings["length_noise"] * random.standard_normal(len(drawn)), 0
    for example in np.argsort(np.log(lengths) + noise):
        filled += lengths[example]
        is_full = batches and len(batches[-1]) == settings["batch_documents"]
        if not batches or is_full or filled > settings["batch_length"]:
            batches.append([])
            filled = lengths[example]
        batches[-1].append(drawn[example])
    return [batches[place] for place in random.permutation(len(batches))]
