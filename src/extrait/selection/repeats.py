"""Telling when a sentence says again what the summary already says."""

from collections import deque
from typing import NamedTuple

from extrait.selection.candidates import Candidates
from extrait.text.terms import NUMBER, STOP_WORD

# The share of the shorter sentence's content that the other must hold too.
_NEAR_REPEAT = 0.7
# Two sources word one fact more freely than one author who repeats a sentence.
_NEAR_REPEAT_ACROSS_DOCUMENTS = 0.55
_FEWEST_SHARED = 3
# Near-repeats score alike and so come up close together: looking this far back keeps it linear.
_REMEMBERED_SENTENCES = 128


class Statement(NamedTuple):
    """What a sentence says."""

    text: str
    """With case and white space folded: equal for the same sentence."""
    terms: set[int]
    """Stop words aside."""
    document: int

    @classmethod
    def of(cls, candidates: Candidates, candidate: int) -> "Statement":
        place, sentence = candidates.locate(candidate)
        document, tokens = candidates.documents[place], candidates.tokens
        start, end = document.spans[sentence]
        keys = tokens.keys[tokens.of_sentence(candidate)].tolist()
        text = " ".join(document.text[start:end].casefold().split())
        return cls(text, {key for key in keys if not key & STOP_WORD}, place)


class Said:
    """The statements of the summary so far."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._statements: deque[Statement] = deque(maxlen=_REMEMBERED_SENTENCES)

    def add(self, statement: Statement) -> None:
        self._texts.add(statement.text)
        self._statements.append(statement)

    def holds(self, new: Statement) -> bool:
        return new.text in self._texts

    def nearly_holds(self, new: Statement) -> bool:
        least = max(min(_FEWEST_SHARED, len(new.terms)), 1)
        return any(
            _is_near_repeat(new, old)
            for old in self._statements
            if len(new.terms & old.terms) >= least
        )


def _is_near_repeat(new: Statement, old: Statement) -> bool:
    shared = len(new.terms & old.terms)
    if shared < _FEWEST_SHARED:
        return new.terms == old.terms
    share = _NEAR_REPEAT if new.document == old.document else _NEAR_REPEAT_ACROSS_DOCUMENTS
    if shared < share * min(len(new.terms), len(old.terms)):
        return False
    # The same wording with other figures is another fact.
    return not (_has_number(new.terms - old.terms) and _has_number(old.terms - new.terms))


def _has_number(terms: set[int]) -> bool:
    return any(key & NUMBER for key in terms)
