"""The one greedy loop, which every method and model shares."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from extrait.arrays import BoolArray, FloatArray, IntArray, sort_order
from extrait.scoring.scorer import Gains, Manner
from extrait.selection.candidates import Candidates
from extrait.selection.leaning import find_leaning
from extrait.selection.length import Budget
from extrait.selection.repeats import Said, Statement
from extrait.selection.scraps import find_scraps
from extrait.text.analysis import Analysis

ROUNDS = 48
"""Gains are computed again after each 48th of the budget: after every sentence in a summary of
usual length, and few enough times to stay linear when a ratio asks for thousands."""

# A sentence is taken only when none of a lower tier is left.
_GOOD, _LEANING, _REPEAT, _SCRAP, _OUT = range(5)
# Priorities closer than this, relatively, are a tie, which goes to the earlier sentence.
_TIE = 1e-5
_TINY = 1e-30
# The terms that a reference is expected to spend for each sentence asked for.
_REFERENCE_TERMS_A_SENTENCE = 12
# What a sentence costs beyond its words, which keeps a cap from filling with short ones.
_OVERHEAD_WORDS = 6
_SHORT_CAP, _OVERHEAD_SHARE_OF_SHORT_CAP = 100, 0.25
# What is left of a cap goes to a lesser sentence only if it is this good and this long.
_FILLER_SHARE, _FILLER_WORDS = 0.5, 7


def starting_tiers(analysis: Analysis, manner: Manner) -> IntArray:
    """Return how well each sentence of an analysis would read in a summary, best lowest."""
    tiers = np.full(analysis.tokens.size, _GOOD, np.int8)
    if manner is Manner.READABLE:
        tiers[find_leaning(analysis)] = _LEANING
        tiers[find_scraps(analysis)] = _SCRAP
    return tiers


def select(
    candidates: Candidates,
    gains: Gains,
    tiers: IntArray,
    budget: Budget,
    manner: Manner,
    answers: BoolArray | None = None,
) -> list[int]:
    """Return the chosen candidates in the order taken; none if no sentence fits a word cap.

    However they read or score, the first is one of the `answers` to a query, if any fits.
    """
    selection = _Selection(candidates, gains, tiers.copy(), budget, manner)
    while selection.room > 0 and selection.take_round(None if selection.taken else answers):
        pass
    return selection.taken


class _Selection:
    def __init__(
        self, candidates: Candidates, gains: Gains, tiers: IntArray, budget: Budget, manner: Manner
    ) -> None:
        self.candidates, self.gains, self.tiers = candidates, gains, tiers
        self.budget, self.manner = budget, manner
        self.costs = candidates.word_counts if budget.in_words else np.ones(len(tiers), np.int64)
        # Past what the document holds, a budget is all of it.
        self.room = min(budget.amount, int(self.costs.sum()))
        self.room_a_round = max(1, self.room // ROUNDS)
        if budget.in_words and manner is not Manner.PREFIX:
            tiers[self.costs > self.room] = _OUT
        self.taken: list[int] = []
        self.said = Said()
        self.gained, self.terms_taken = 0.0, 0

    def take_round(self, answers: BoolArray | None) -> bool:
        """Take the best sentences of the best tier, up to a round's share; tell if to go on."""
        gains = self.gains.current()
        if self.manner is Manner.PLAIN:
            self.tiers[gains < 0] = _OUT
        priorities, costs, tiers = self._with_predecessors(self._priorities(gains))
        if answers is not None:
            answers = answers & (tiers < _OUT) & (costs <= self.room)
            tiers[~answers & answers.any()] = _OUT
        tier, order = _best_first(priorities, tiers)
        best = next(order)
        if costs[best] > self.room:
            if self.manner is Manner.PREFIX and self.taken:
                return False
            fits = costs <= self.room
            if self.taken and self.manner is Manner.READABLE:
                fits &= (costs >= _FILLER_WORDS) & (priorities >= _FILLER_SHARE * priorities[best])
            tiers[~fits] = _OUT
            tier, order = _best_first(priorities, tiers)
            best = next(order)
        if tier == _OUT or (tier > _GOOD and self.taken and not self.budget.exact):
            return False
        self._walk(chain([best], order), tier, gains)
        return True

    def _priorities(self, gains: FloatArray) -> FloatArray:
        """Weigh gains against length, where they are amounts of content."""
        if not self.gains.additive:
            return gains.copy()
        if self.budget.in_words:
            cap = self.budget.amount
            overhead = cap * _OVERHEAD_SHARE_OF_SHORT_CAP if cap < _SHORT_CAP else _OVERHEAD_WORDS
            return gains / (self.costs + overhead)
        # The F1 that the summary is expected to have with the sentence in it.
        others = self.terms_taken + _REFERENCE_TERMS_A_SENTENCE * (len(self.taken) + 1)
        return (gains + self.gained) / (self.candidates.tokens.lengths + others)

    def _with_predecessors(self, priorities: FloatArray) -> tuple[FloatArray, IntArray, IntArray]:
        """Let each leaning sentence compete together with the good one before it."""
        costs, tiers = self.costs.copy(), self.tiers.copy()
        if self.manner is Manner.READABLE and self.room > 1:
            together = costs[1:] + costs[:-1]
            first = (tiers[1:] == _LEANING) & (tiers[:-1] == _GOOD) & (together <= self.room)
            first = first.nonzero()[0]
            second = first + 1
            priorities[second] = (priorities.take(first) + priorities.take(second)) / 2
            costs[second], tiers[second] = together.take(first), _GOOD
        return priorities, costs, tiers

    def _walk(self, order: Iterator[int], tier: int, gains: FloatArray) -> None:
        tiers, target = self.tiers, self.room - self.room_a_round
        # A sentence that leans on one just taken is free to follow; without this, a long
        # chain of them would cost a round each.
        followers: list[int] = []
        for sentence in chain(order, followers):
            paired = tier == _GOOD and tiers.item(sentence) == _LEANING
            unit = (sentence - 1, sentence) if paired else (sentence,)
            if max(map(tiers.item, unit)) > max(tier, _LEANING):
                continue
            if sum(map(self.costs.item, unit)) > self.room:
                return
            statements = [Statement.of(self.candidates, member) for member in unit]
            if not all(self._is_new(*each, tier) for each in zip(unit, statements, strict=True)):
                continue
            for member, statement in zip(unit, statements, strict=True):
                self._take(member, statement, gains.item(member))
            if sentence + 1 < len(tiers) and tiers.item(sentence + 1) == _LEANING:
                tiers[sentence + 1] = _GOOD
                followers.append(sentence + 1)
            if self.room <= target or (tier > _GOOD and not self.budget.exact):
                return

    def _is_new(self, sentence: int, statement: Statement, tier: int) -> bool:
        """Tell whether a sentence adds to the summary; if not, move it down a tier or out."""
        if self.said.holds(statement):
            self.tiers[sentence] = _OUT
            return False
        if self.manner is Manner.READABLE and tier < _REPEAT and self.said.nearly_holds(statement):
            self.tiers[sentence] = _REPEAT
            return False
        return True

    def _take(self, sentence: int, statement: Statement, gain: float) -> None:
        self.tiers[sentence] = _OUT
        if self.said.holds(statement):  # it leans on its own copy
            return
        self.said.add(statement)
        self.taken.append(sentence)
        self.room -= self.costs.item(sentence)
        if self.room > 0:
            self.gained += gain
            self.terms_taken += self.candidates.tokens.lengths.item(sentence)
            self.gains.take(sentence)


def _best_first(priorities: FloatArray, tiers: IntArray) -> tuple[int, Iterator[int]]:
    """Return the lowest tier, and its sentences by falling priority."""
    tier = tiers.item(tiers.argmin())
    members = (tiers == tier).nonzero()[0]
    values = priorities.take(members)

    def order() -> Iterator[int]:
        top = values.item(values.argmax())
        best = (values >= top - abs(top) * _TIE).argmax()
        yield members.item(best)
        # Most rounds stop at the first, and are spared the sort.
        logs = np.log(np.maximum(values, _TINY))
        rest = sort_order(np.rint((logs.max() - logs) / _TIE).astype(np.int64))[0]
        yield from map(int, members.take(rest[rest != best]))

    return tier, order()
