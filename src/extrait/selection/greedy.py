"""The one greedy loop, which every method and model shares."""

from itertools import chain

import numpy as np

from extrait.arrays import BoolArray, FloatArray
from extrait.scoring.scorer import Gains, Manner
from extrait.selection.candidates import Candidates, Statement
from extrait.selection.leaning import is_leaning
from extrait.selection.length import Budget
from extrait.selection.ranking import ABSENT, best_first
from extrait.selection.repeats import Said
from extrait.selection.scraps import is_scrap

ROUNDS = 48
"""Gains are computed again after each 48th of the budget: after every sentence in a summary of
usual length, and few enough times to stay linear when a ratio asks for thousands."""

# A sentence is taken only when none of a lower tier is left. All start as good, and move down
# when they come up and are read.
_GOOD, _LEANING, _REPEAT, _SCRAP, _OUT = range(5)
# The terms that a reference is expected to spend for each sentence asked for.
_REFERENCE_TERMS_A_SENTENCE = 8
# A shorter sentence is charged as if it were this long. ROUGE would have a summary end on a few
# harmless words ("Wednesday could be a different story."), which tell a reader nothing.
_LEAST_CHARGED_TERMS, _LEAST_CHARGED_WORDS = 18, 14
# What a sentence costs beyond its words, which keeps a cap from filling with short ones.
_OVERHEAD_WORDS = 6
_SHORT_CAP, _OVERHEAD_SHARE_OF_SHORT_CAP = 100, 0.25
# What is left of a cap goes to a lesser sentence only if it is this good and this long.
_FILLER_SHARE, _FILLER_WORDS = 0.7, 7


def select(
    candidates: Candidates,
    gains: Gains,
    budget: Budget,
    manner: Manner,
    answers: BoolArray | None = None,
) -> list[int]:
    """Return the chosen candidates in the order taken; none if no sentence fits a word cap.

    However they read or score, the first is one of the `answers` to a query, if any fits.
    """
    selection = _Selection(candidates, gains, budget, manner)
    while selection.room > 0 and selection.take_round(None if selection.taken else answers):
        pass
    return list(selection.taken)


class _Selection:
    def __init__(
        self, candidates: Candidates, gains: Gains, budget: Budget, manner: Manner
    ) -> None:
        self.candidates, self.gains, self.budget, self.manner = candidates, gains, budget, manner
        size = len(candidates.lengths)
        self.tiers = np.zeros(size, np.int8)
        self.costs = candidates.word_counts if budget.in_words else self.tiers + 1
        # Past what the document holds, a budget is all of it.
        self.room = min(budget.amount, int(self.costs.sum()) if budget.in_words else size)
        self.charges = _charges(candidates, budget, manner) if gains.additive else None
        self.room_a_round = max(1, self.room // ROUNDS)
        if budget.in_words and manner is not Manner.PREFIX:
            self.tiers[self.costs > self.room] = _OUT
        self.taken: dict[int, None] = {}
        self.paired: set[int] = set()
        """Leaning sentences that compete together with the good one before them."""
        self.readings: dict[int, tuple[Statement, int]] = {}
        self.said = Said()
        self.gained, self.terms_taken = 0.0, 0
        self.current: FloatArray | None = None

    def take_round(self, answers: BoolArray | None) -> bool:
        """Take the best sentences of the best tier, up to a round's share; tell if to go on."""
        if self.current is None:
            self.current = self.gains.current()
            if self.manner is Manner.PLAIN:
                self.tiers[self.current < 0] = _OUT
        tiers = self.tiers
        if answers is not None:
            answers = answers & (tiers < _OUT) & (self.costs <= self.room)
            tiers = np.where(answers | ~answers.any(), tiers, _OUT)
        tier = tiers.item(tiers.argmin())
        if tier == _OUT or (tier > _GOOD and self.taken and not self.budget.exact):
            return False
        priorities = self._priorities(self.current)
        ranked = np.where(tiers == tier, priorities, ABSENT)
        for sentence in self.paired:
            if tiers.item(sentence) == tier:
                ranked[sentence] = _mean(priorities, sentence)
        return self._walk(ranked, priorities, self.current, tier)

    def _priorities(self, gains: FloatArray) -> FloatArray:
        """Weigh gains against length, where they are amounts of content."""
        if self.charges is None:
            return gains
        if self.budget.in_words:
            return gains / self.charges
        # The F1 that the summary is expected to have with the sentence in it.
        others = self.terms_taken + _REFERENCE_TERMS_A_SENTENCE * (len(self.taken) + 1)
        return (gains + self.gained) / (self.charges + others)

    def _walk(
        self, ranked: FloatArray, priorities: FloatArray, gains: FloatArray, tier: int
    ) -> bool:
        tiers, room, target = self.tiers, self.room, max(self.room - self.room_a_round, 0)
        # A sentence that leans on one just taken is free to follow; without this, a long
        # chain of them would cost a round each.
        followers: list[int] = []
        for sentence in chain(best_first(ranked), followers):
            was_paired = sentence in self.paired
            unit = self._unit(sentence, tier, was_paired)
            if len(unit) > 1 and not was_paired:
                ranked[sentence] = _mean(priorities, sentence)
                continue
            if len(unit) == 1 and self.costs.item(sentence) > self.room:
                return self.room < room or self._keep_what_fits(priorities, sentence)
            if not unit or not all(self._is_new(member, tier) for member in unit):
                continue
            for member in unit:
                self._take(member, gains.item(member))
            # The next may now follow, and the one after may go with the next.
            for freed in range(sentence + 1, min(sentence + 3, len(tiers))):
                if tiers.item(freed) == _LEANING:
                    tiers[freed] = _GOOD
                    followers.append(freed)
            if self.room <= target or (tier > _GOOD and not self.budget.exact):
                break
        return True

    def _unit(self, sentence: int, tier: int, was_paired: bool) -> tuple[int, ...]:
        """Return what must be taken with a sentence, itself last; nothing if it has moved down.

        The one before it is read only once the two come up together.
        """
        self.paired.discard(sentence)
        if self.tiers.item(sentence) > tier:
            return ()
        own = self._own_tier(sentence)
        if own <= tier:
            return (sentence,)
        before = sentence - 1
        if (
            own == _LEANING
            and self.costs.item(before) + self.costs.item(sentence) <= self.room
            and self.tiers.item(before) == _GOOD
            and not (was_paired and self._own_tier(before) > _GOOD)
        ):
            self.paired.add(sentence)
            return before, sentence
        self.tiers[sentence] = own
        return ()

    def _own_tier(self, sentence: int) -> int:
        """Return how well a sentence would read in the summary as it stands, repeats aside."""
        if sentence not in self.readings:
            statement, tier = self.candidates.statement(sentence), _GOOD
            if self.manner is Manner.READABLE:
                if is_scrap(statement, self.candidates):
                    tier = _SCRAP
                elif is_leaning(statement, self.candidates):
                    tier = _LEANING
            self.readings[sentence] = statement, tier
        tier = self.readings[sentence][1]
        return _GOOD if tier == _LEANING and sentence - 1 in self.taken else tier

    def _keep_what_fits(self, priorities: FloatArray, best: int) -> bool:
        """The best sentence is too long for what is left of the cap. Tell if to go on."""
        if self.manner is Manner.PREFIX and self.taken:
            return False
        fits = self.costs <= self.room
        if self.taken and self.manner is Manner.READABLE:
            fits &= (self.costs >= _FILLER_WORDS) & (priorities >= _FILLER_SHARE * priorities[best])
        self.tiers[~fits] = _OUT
        return True

    def _is_new(self, sentence: int, tier: int) -> bool:
        """Tell whether a sentence adds to the summary; if not, move it down a tier or out."""
        statement = self.readings[sentence][0]
        if self.said.holds(statement):
            self.tiers[sentence] = _OUT
            return False
        if self.manner is Manner.READABLE and tier < _REPEAT and self.said.nearly_holds(statement):
            self.tiers[sentence] = _REPEAT
            return False
        return True

    def _take(self, sentence: int, gain: float) -> None:
        statement = self.readings[sentence][0]
        self.tiers[sentence] = _OUT
        self.paired -= {sentence, sentence + 1}
        if self.said.holds(statement):  # it leans on its own copy
            return
        self.said.add(statement)
        self.taken[sentence] = None
        self.room -= self.costs.item(sentence)
        if self.room > 0:
            self.gained += gain
            self.terms_taken += statement.length
            self.gains.take(sentence)
            self.current = None


def _charges(candidates: Candidates, budget: Budget, manner: Manner) -> FloatArray:
    """Return the length against which each sentence's gain is weighed."""
    lengths, least, overhead = candidates.lengths, _LEAST_CHARGED_TERMS, 0.0
    if budget.in_words:
        lengths, least, cap = candidates.word_counts, _LEAST_CHARGED_WORDS, budget.amount
        overhead = cap * _OVERHEAD_SHARE_OF_SHORT_CAP if cap < _SHORT_CAP else _OVERHEAD_WORDS
    if manner is Manner.READABLE:
        lengths = np.maximum(lengths, least)
    return (lengths + overhead).astype(np.float32)


def _mean(priorities: FloatArray, second: int) -> float:
    """Return the priority of a pair of sentences."""
    return (priorities.item(second - 1) + priorities.item(second)) / 2
