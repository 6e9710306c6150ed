"""Going down an array of priorities."""

from collections.abc import Iterator

import numpy as np

from extrait.arrays import FloatArray, sort_order

ABSENT = -np.inf
"""The priority of what is not in the running."""

# Priorities closer than this, relatively, are a tie, which goes to the earlier sentence.
_TIE = 1e-5
_TINY = 1e-30
# Most rounds stop within this many, and are spared a sort.
_LOOKS = 6


def best_first(priorities: FloatArray) -> Iterator[int]:
    """Yield places by falling priority, making each absent. One that is put back may come again."""
    for _ in range(_LOOKS):
        top = priorities.item(priorities.argmax())
        if top == ABSENT:
            return
        best = int((priorities >= top - abs(top) * _TIE).argmax())
        priorities[best] = ABSENT
        yield best
    rest = (priorities > ABSENT).nonzero()[0]
    if len(rest):
        logs = np.log(np.maximum(priorities.take(rest), _TINY, dtype=np.float64))
        order = sort_order(np.rint((logs.max() - logs) / _TIE).astype(np.int64))[0]
        yield from map(int, rest.take(order))
