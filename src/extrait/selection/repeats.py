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
        least = max(min(_FEWEST_SHARED, len(new)), 1)
        for old, document in self._contents:
            if len(new & old) >= least and _is_near_repeat(
                new, old, document == statement.document
            ):
                return True
        return False


def _is_near_repeat(new: set[int], old: set[int], in_one_document: bool) -> bool:
    shared = len(new & old)
    if shared < _FEWEST_SHARED:
        return new == old
    share = _NEAR_REPEAT if in_one_document else _NEAR_REPEAT_ACROSS_DOCUMENTS
    if shared < share * min(len(new), len(old)):
        return False
    # The same wording with other figures is another fact.
    return not (_has_number(new - old) and _has_number(old - new))


def _has_number(terms: set[int]) -> bool:
    return any(key & NUMBER for key in terms)
