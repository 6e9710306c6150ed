"""Telling when a sentence says again what the summary already says."""

from collections import deque

from extrait.selection.candidates import Statement
from extrait.text.terms import NUMBER

# The share of the shorter sentence's content that the other must hold too.
_NEAR_REPEAT = 0.7
# Two sources word one fact more freely than one author who repeats a sentence.
_NEAR_REPEAT_ACROSS_DOCUMENTS = 0.55
_FEWEST_SHARED = 3
# Near-repeats score alike and so come up close together: looking this far back keeps it linear.
_REMEMBERED_SENTENCES = 128


class Said:
    """The statements of the summary so far."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._contents: deque[tuple[set[int], int]] = deque(maxlen=_REMEMBERED_SENTENCES)

    def add(self, statement: Statement) -> None:
        self._texts.add(statement.folded)
        self._contents.append((set(statement.content), statement.document))

    def holds(self, statement: Statement) -> bool:
        return statement.folded in self._texts

    def nearly_holds(self, statement: Statement) -> bool:
        new = set(statement.content)
        for old, document in self._contents:
            if new.isdisjoint(old):
                continue
            shared = len(new & old)
            share = (
                _NEAR_REPEAT if document == statement.document else _NEAR_REPEAT_ACROSS_DOCUMENTS
            )
            is_mostly_shared = shared >= share * len(new) or shared >= share * len(old)
            if is_mostly_shared and _is_same_fact(new, old, shared):
                return True
        return False


def _is_same_fact(new: set[int], old: set[int], shared: int) -> bool:
    if shared < _FEWEST_SHARED:
        return new == old
    # The same wording with other figures is another fact.
    return not (_has_number(new - old) and _has_number(old - new))


def _has_number(terms: set[int]) -> bool:
    return any(key & NUMBER for key in terms)
