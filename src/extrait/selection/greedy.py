"""The one greedy loop, which every method and model shares."""

from itertools import chain

import numpy as np

from extrait.arrays import FloatArray, IntArray, sort_order
from extrait.scoring.scorer import Gains, Manner
from extrait.selection.candidates import Candidates
from extrait.selection.length import Budget
from extrait.selection.readability import find_leaning, find_scraps
from extrait.selection.repeats import Said

ROUNDS = 48
"""Gains are computed again after each 48th of the budget: after every sentence in a summary of
usual length, and few enough times to stay linear when a ratio asks for thousands."""

# A sentence is taken only when none of a lower tier is left.
_GOOD, _LEANING, _REPEAT, _SCRAP, _OUT = range(5)
_TIER_SHIFT = 28
# Priorities closer than this, relatively, are a tie, which goes to the earlier sentence.
_TIE = 1e-5
_TINY = 1e-30
# The terms that a reference is expected to spend for each sentence asked for.
_REFERENCE_TERMS_A_SENTENCE = 12
# What a sentence costs beyond its words, which keeps a cap from filling with short ones.
_OVERHEAD_WORDS = 6
_SHORT_CAP, _OVERHEAD_SHARE_OF_SHORT_CAP = 100, 1 / 3
# What is left of a cap goes to a lesser sentence only if it is this good and this long.
_FILLER_SHARE, _FILLER_WORDS = 0.5, 7


def select(candidates: Candidates, gains: Gains, budget: Budget, manner: Manner) -> list[int]:
    """Return the chosen candidates in the order taken; none if no sentence fits a word cap."""
    return _Selection(candidates, gains, budget, manner).run()


class _Selection:
    def __init__(self, candidates: Candidates, gains: Gains, budget: Budget, manner: Manner) -> None:
        self.candidates, self.gains, self.budget, self.manner = candidates, gains, budget, manner
        self.plain = manner is not Manner.READABLE
        size = candidates.size
        self.costs = candidates.word_counts if budget.in_words else np.ones(size, np.int64)
        # Past what the document holds, a budget is all of it.
        self.amount = self.room = min(budget.amount, int(self.costs.sum()))
        self.tiers = np.zeros(size, np.int64)
        if not self.plain:
            self.tiers[candidates.gather(find_leaning)] = _LEANING
            self.tiers[candidates.gather(find_scraps)] = _SCRAP
        if manner is not Manner.PREFIX:
            self.tiers[self.costs > self.room] = _OUT
        self.taken: list[int] = []
        self.texts: set[str] = set()
        self.said = Said()
        self.gained, self.terms_taken = 0.0, 0

    def run(self) -> list[int]:
        while self.room > 0 and self._round():
            pass
        return self.taken

    def _round(self) -> bool:
        """Take the best sentences of the best tier, up to a round's share; tell if to go on."""
        gains = self.gains.current()
        self.tiers[gains < 0] = _OUT
        costs, tiers = self.costs, self.tiers.copy()
        priorities = self._priorities(gains, self.candidates.term_counts, costs)
        if not self.plain:
            costs = self._pair_with_predecessors(priorities, tiers)
        answers = self.candidates.answers
        if answers is not None and not self.taken:
            # However it reads or scores, a summary of a question holds an answer to it.
            answers = answers & (tiers < _OUT) & (costs <= self.room)
            tiers[~answers & answers.any()] = _OUT
        order = _best_first(priorities, tiers)
        best = order[0]
        if self.budget.in_words and costs[best] > self.room:
            if self.manner is Manner.PREFIX and self.taken:
                return False
            fits = costs <= self.room
            if self.taken and not self.plain:
                fits &= (costs >= _FILLER_WORDS) & (priorities >= _FILLER_SHARE * priorities[best])
            tiers[~fits] = _OUT
            order = _best_first(priorities, tiers)
        tier = int(tiers[order[0]])
        if tier == _OUT or (tier > _GOOD and self.taken and not self.budget.exact):
            return False
        self._walk(order[: np.count_nonzero(tiers == tier)], tier, gains)
        return True

    def _walk(self, order: IntArray, tier: int, gains: FloatArray) -> None:
        target = self.room - max(1, self.amount // ROUNDS)
        # A sentence that leans on one just taken is free to follow; without this, a long
        # chain of them would cost a round each.
        followers: list[int] = []
        for sentence in map(int, chain(order, followers)):
            if self.tiers[sentence] == _LEANING and tier == _GOOD:
                unit = [sentence - 1, sentence]
            else:
                unit = [sentence]
            if any(self.tiers[member] > max(tier, _LEANING) for member in unit):
                continue
            if sum(self.costs[member] for member in unit) > self.room:
                return
            if not all(self._is_new(member, tier) for member in unit):
                continue
            for member in unit:
                self._take(member, float(gains[member]))
            if sentence + 1 < len(self.tiers) and self.tiers[sentence + 1] == _LEANING:
                self.tiers[sentence + 1] = _GOOD
                followers.append(sentence + 1)
            if self.room <= target or (tier > _GOOD and not self.budget.exact):
                return

    def _is_new(self, sentence: int, tier: int) -> bool:
        """Tell whether a sentence adds to the summary; if not, move it down a tier or out."""
        if self.candidates.folded_text(sentence) in self.texts:
            self.tiers[sentence] = _OUT
            return False
        if self.plain or tier >= _REPEAT or not self.taken:
            return True
        if self.said.repeats(self.candidates.content(sentence)):
            self.tiers[sentence] = _REPEAT
            return False
        return True

    def _take(self, sentence: int, gain: float) -> None:
        self.tiers[sentence] = _OUT
        text = self.candidates.folded_text(sentence)
        if text in self.texts:  # a sentence that leans on its own copy
            return
        self.texts.add(text)
        self.taken.append(sentence)
        self.room -= int(self.costs[sentence])
        if self.room > 0:
            self.gained += gain
            self.terms_taken += int(self.candidates.term_counts[sentence])
            self.gains.take(sentence)
            if not self.plain:
                self.said.add(self.candidates.content(sentence))

    def _priorities(self, gains: FloatArray, terms: IntArray, words: IntArray) -> FloatArray:
        """Weigh gains against length, where they are amounts of content."""
        if not self.gains.additive:
            return gains.copy()
        if self.budget.in_words:
            short = self.budget.amount < _SHORT_CAP
            overhead = (
                self.budget.amount * _OVERHEAD_SHARE_OF_SHORT_CAP if short else _OVERHEAD_WORDS
            )
            return gains / (words + overhead)
        # The F1 that the summary is expected to have with the sentence in it.
        reference = _REFERENCE_TERMS_A_SENTENCE * (len(self.taken) + 1)
        return (gains + self.gained) / (terms + (self.terms_taken + reference))

    def _pair_with_predecessors(self, priorities: FloatArray, tiers: IntArray) -> IntArray:
        """Let a leaning sentence compete together with the good one before it; return the costs."""
        costs = self.costs
        second = ((tiers[1:] == _LEANING) & (tiers[:-1] == _GOOD)).nonzero()[0] + 1
        together = costs[second] + costs[second - 1]
        fits = together <= self.room
        second = second[fits]
        if len(second):
            tiers[second] = _GOOD
            priorities[second] = (priorities[second] + priorities[second - 1]) / 2
            costs = costs.copy()
            costs[second] = together[fits]
        return costs


def _best_first(priorities: FloatArray, tiers: IntArray) -> IntArray:
    logs = np.log(np.maximum(priorities, _TINY))
    # Measured from the best that can be taken, so that its ties never straddle a rounding.
    best = logs[tiers == tiers.min()].max()
    steps = np.rint((best - logs) / _TIE).astype(np.int64) + (1 << _TIER_SHIFT - 1)
    return sort_order((tiers << _TIER_SHIFT) + steps)[0]
