"""Telling when a sentence says again what the summary already says."""

from collections import Counter, deque
from dataclasses import dataclass
from itertools import chain

# The share of the shorter sentence's content that the other must hold too.
_NEAR_REPEAT = 0.7
# Two sources word one fact more freely than one author who repeats a sentence.
_NEAR_REPEAT_ACROSS_DOCUMENTS = 0.55
_FEWEST_SHARED = 3
# A repeat shares rare terms too, so only a term's last uses need a look; this keeps it linear.
_REMEMBERED_USES = 16


@dataclass(frozen=True)
class Content:
    """What a sentence says: the keys of its terms, stop words aside."""

    terms: frozenset[int]
    numbers: frozenset[int]
    document: int


class Said:
    """The content of the sentences taken so far."""

    def __init__(self) -> None:
        self._contents: list[Content] = []
        self._uses: dict[int, deque[int]] = {}

    def add(self, content: Content) -> None:
        for term in content.terms:
            self._uses.setdefault(term, deque(maxlen=_REMEMBERED_USES)).append(len(self._contents))
        self._contents.append(content)

    def repeats(self, content: Content) -> bool:
        known = self._uses.keys() & content.terms
        if len(known) < min(_FEWEST_SHARED, len(content.terms)):
            return False
        uses = Counter(chain.from_iterable(map(self._uses.__getitem__, known)))
        return any(
            _is_near_repeat(content, self._contents[taken])
            for taken, count in uses.most_common(_REMEMBERED_USES)
            if 2 * count >= len(known) or count >= _FEWEST_SHARED
        )


def _is_near_repeat(new: Content, old: Content) -> bool:
    # The same wording with other figures is another fact.
    if not (new.numbers <= old.numbers or old.numbers <= new.numbers):
        return False
    shared = len(new.terms & old.terms)
    if shared < _FEWEST_SHARED:
        return new.terms == old.terms
    share = _NEAR_REPEAT if new.document == old.document else _NEAR_REPEAT_ACROSS_DOCUMENTS
    return shared >= share * min(len(new.terms), len(old.terms))
