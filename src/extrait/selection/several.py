"""One summary of several documents, each scored on its own."""

from collections.abc import Sequence

import numpy as np

from extrait.arrays import FloatArray
from extrait.scoring.scorer import Gains
from extrait.selection.candidates import Candidates
from extrait.text.terms import is_stop_word

# What a sentence keeps of its gain when other documents have already said all its terms.
_KEPT_WHEN_SAID = 0.1


class Combined:
    """The gains of several documents on one scale.

    A sentence gains more for the terms that other documents also hold, until a sentence of
    another document brings them into the summary: then it gains less.
    """

    def __init__(self, candidates: Candidates, gains: Sequence[Gains]) -> None:
        self._candidates, self._gains = candidates, gains
        self.additive = gains[0].additive
        self.scores = np.concatenate([each.scores for each in gains])
        # Each document's best sentence starts level: raw scores vary with its length and kind.
        self._scales = [1 / max(float(each.current().max()), 1e-30) for each in gains]
        tokens = candidates.tokens
        distinct, self._terms = np.unique(tokens.keys, return_inverse=True)
        self._documents = tokens.documents.take(tokens.sentences)
        content = ~is_stop_word(tokens.keys)
        self._shares = content / np.maximum(tokens.sum_by_sentence(content), 1)[tokens.sentences]
        holders = np.bincount(self._terms[tokens.terms.firsts])
        self._agreement = 1 + self._share_of(((holders - 1) / (len(gains) - 1))[self._terms])
        self._said_by = np.full(len(distinct), -1)

    def current(self) -> FloatArray:
        own = np.concatenate(
            [each.current() * scale for each, scale in zip(self._gains, self._scales, strict=True)]
        )
        said_by = self._said_by[self._terms]
        said = self._share_of(((said_by >= 0) & (said_by != self._documents)).astype(np.float64))
        gains: FloatArray = own * self._agreement * (1 - (1 - _KEPT_WHEN_SAID) * said)
        return gains

    def take(self, sentence: int) -> None:
        document, place = self._candidates.locate(sentence)
        self._gains[document].take(place)
        terms = self._terms[self._candidates.tokens.of_sentence(sentence)]
        self._said_by[terms[self._said_by[terms] < 0]] = document

    def _share_of(self, by_token: FloatArray) -> FloatArray:
        """Return the mean over each sentence's terms, stop words aside."""
        return self._candidates.tokens.sum_by_sentence(by_token * self._shares)
