"""The extracts of a document that best match its reference, found by a beam."""

from typing import NamedTuple

import numpy as np

from extrait.arrays import IntArray, ranges
from extrait.metrics.oracle import Overlap
from extrait.text.tokens import Tokens

_BEAM_FOR_EACH_EXTRACT = 2


class Extract(NamedTuple):
    sentences: tuple[int, ...]
    rouge1: float
    """F1, on terms."""


def best_extracts(
    tokens: Tokens, overlap: Overlap, count: int, most_sentences: int, pool: IntArray | None = None
) -> list[Extract]:
    """Return the `count` best sets of sentences, drawn from all or from a `pool`, best first."""
    pool = np.arange(tokens.size) if pool is None else np.sort(pool)
    # A slot is one use of a term in the reference. With `needs` its number among that term's
    # uses, min(a, b) = Σ [a > needs][b > needs], so all matches are one matrix product.
    shared = overlap.terms.nonzero()[0]
    uses = overlap.terms[shared]
    column_of = np.full(len(overlap.terms), len(shared))
    column_of[shared] = np.arange(len(shared))
    counts = np.zeros((tokens.size, len(shared) + 1), np.int32)
    np.add.at(counts, (tokens.sentences, column_of[tokens.terms.items]), 1)
    counts, lengths = counts[pool, :-1], tokens.lengths[pool]
    slots, needs = np.arange(len(shared)).repeat(uses), ranges(np.zeros_like(uses), uses)
    offers = (counts[:, slots] > needs).T.astype(np.float32)

    width = _BEAM_FOR_EACH_EXTRACT * count
    best: list[Extract] = []
    beam = np.zeros((1, 0), np.int64)
    for size in range(1, min(most_sentences, len(pool)) + 1):
        unmatched = np.maximum(uses - counts[beam].sum(axis=1), 0)
        matches = (unmatched[:, slots] > needs).astype(np.float32) @ offers
        matches = matches + (uses - unmatched).sum(axis=1, keepdims=True)
        f1 = 2 * matches / (lengths[beam].sum(axis=1, keepdims=True) + lengths + overlap.length)
        np.put_along_axis(f1, beam, -1, axis=1)
        grown: dict[tuple[int, ...], float] = {}
        rows = beam.tolist()
        for place in np.argsort(-f1, axis=None, kind="stable")[: width * size].tolist():
            row, sentence = divmod(place, len(pool))
            if len(grown) < width and f1[row, sentence] >= 0:
                grown[tuple(sorted([*rows[row], sentence]))] = f1.item(row, sentence)
        found = [Extract(tuple(pool[list(each)].tolist()), score) for each, score in grown.items()]
        if len(best) == count and found[0].rouge1 <= best[-1].rouge1:
            break
        best = sorted(best + found, key=lambda extract: -extract.rouge1)[:count]
        beam = np.array(list(grown))
    return best
