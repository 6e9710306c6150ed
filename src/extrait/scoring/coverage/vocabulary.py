"""The terms and pairs that have a vector of their own, known by their keys."""

import numpy as np

from extrait.arrays import IntArray

# Of a key, these bits are a hash and the lower ones are flags. Stored models rely on both numbers.
_SLOT_SHIFT, _SLOTS = 5, 1 << 20
_PAIR_MULTIPLIER = 0x2545F4914F6CDD1D


class Vocabulary:
    """Keys that each have a slot to themselves, so that finding one takes no search."""

    def __init__(self, keys: IntArray) -> None:
        """Where two keys ask for one slot, the earlier has it."""
        places = np.arange(len(keys), 0, -1, dtype=np.int32)
        self._rows = np.zeros(_SLOTS, np.int32)
        self._rows[_slots(keys[::-1])] = places
        self._keys = np.append(0, keys)
        self.keys = keys

    def rows(self, keys: IntArray) -> IntArray:
        """Return the place of each key, counted from 1; 0 where it is unknown."""
        rows = self._rows.take(_slots(keys)).astype(np.int64)
        rows *= self._keys.take(rows) == keys
        return rows


def pair_keys(term_keys: IntArray, lefts: IntArray, rights: IntArray) -> IntArray:
    keys: IntArray = (term_keys * _PAIR_MULTIPLIER).take(lefts) + term_keys.take(rights)
    return keys


def _slots(keys: IntArray) -> IntArray:
    return keys >> _SLOT_SHIFT & _SLOTS - 1
