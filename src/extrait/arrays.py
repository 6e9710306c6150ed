"""Kinds of NumPy array, and the few operations on them that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BoolArray = NDArray[np.bool_]
FloatArray = NDArray[np.floating[Any]]
IntArray = NDArray[np.integer[Any]]
Arrays = dict[str, NDArray[Any]]


def sort_order(keys: IntArray) -> tuple[IntArray, IntArray]:
    """Return the stable order of some non-negative keys, and the keys in that order.

    Sorting each key with its place packed below it is ten times as fast as a stable argsort.
    """
    place_bits = len(keys).bit_length()
    if keys.item(keys.argmax()).bit_length() + place_bits > 63:
        order = keys.argsort(kind="stable")
        return order, keys.take(order)
    packed = keys << place_bits | np.arange(len(keys))
    packed.sort()
    return packed & (1 << place_bits) - 1, packed >> place_bits


def bounds_of(lengths: IntArray) -> IntArray:
    """Return where runs of these lengths start, and where the last ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=bounds[1:])
    return bounds


def run_lengths(starts: IntArray, total: int) -> IntArray:
    """Return the lengths of the runs that begin at `starts` and together end at `total`."""
    ends: IntArray = np.concatenate([starts[1:], (total,)])
    return ends - starts


def ranges(starts: IntArray, lengths: IntArray) -> IntArray:
    """Return `arange(start, start + length)` for each start, end to end."""
    ends = lengths.cumsum()
    places: IntArray = (starts - ends + lengths).repeat(lengths)
    return places + np.arange(len(places))


def places_in(sorted_keys: IntArray, keys: IntArray) -> IntArray:
    """Return the place of each key among `sorted_keys`, counted from 1; 0 where it is absent."""
    places = sorted_keys.searchsorted(keys, "right")
    return places * (sorted_keys.take(places - 1) == keys) if len(sorted_keys) else places
