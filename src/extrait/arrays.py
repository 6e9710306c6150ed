"""Kinds of NumPy array, and the few operations on them that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BoolArray = NDArray[np.bool_]
FloatArray = NDArray[np.floating[Any]]
IntArray = NDArray[np.integer[Any]]
Arrays = dict[str, NDArray[Any]]

# Enough to number the characters of the longest document.
_PLACE_BITS = 26


def sort_order(keys: IntArray) -> tuple[IntArray, IntArray]:
    """Return the stable order of non-negative keys of up to 37 bits, and the keys in that order.

    Sorting each key with its place packed below it is ten times as fast as a stable argsort.
    """
    packed = keys << _PLACE_BITS | np.arange(len(keys))
    packed.sort()
    return packed & (1 << _PLACE_BITS) - 1, packed >> _PLACE_BITS


def run_lengths(starts: IntArray, total: int) -> IntArray:
    """Return the lengths of the runs that begin at `starts` and together end at `total`."""
    lengths = np.empty(len(starts), np.int64)
    lengths[:-1] = starts[1:]
    lengths[-1:] = total
    return lengths - starts


def ranges(starts: IntArray, lengths: IntArray) -> IntArray:
    """Return `arange(start, start + length)` for each start, end to end."""
    ends = lengths.cumsum()
    places: IntArray = (starts - ends + lengths).repeat(lengths)
    return places + np.arange(len(places))


def places_in(sorted_keys: IntArray, keys: IntArray) -> IntArray:
    """Return the place of each key among `sorted_keys`, counted from 1; 0 where it is absent."""
    places = sorted_keys.searchsorted(keys, "right")
    return places * (sorted_keys.take(places - 1) == keys) if len(sorted_keys) else places
