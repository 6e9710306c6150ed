"""One document's copies, each with the same sentences and other modifiers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from extrait.document import Document
from extrait.reading.assembly import from_text
from extrait.text.tagger import LONGEST_SENTENCE
from extrait.training.augmentation.modifiers import Modifier, Modifiers
from extrait.training.augmentation.proposals import Proposals, Proposer
from extrait.training.augmentation.rules import Rules
from extrait.training.recipe import Settings

# How many more of the model's words than there are copies are checked for grammar.
_SPARE_WORDS = 2
# A word that the model expects this firmly is part of a term, as in "conseil municipal".
_SET_TERM = 0.5


class Change(NamedTuple):
    modifier: Modifier
    word: str

    def __str__(self) -> str:
        old = self.modifier
        return " ".join(f"{old.before}[{old.word} → {self.word}]{old.after}".split())


@dataclass(frozen=True)
class Copy:
    text: str
    changes: list[Change]


class Copier:
    def __init__(self, model: str, language: str, settings: Settings) -> None:
        self._settings, self._rules = settings, Rules(language)
        self._modifiers = Modifiers(language, settings["tagger"])
        self._propose = Proposer(model, settings["device"], settings["precision"])
        self.modifiers_met = 0

    def __call__(self, document: Document) -> Iterator[Copy]:
        """Yield the copies that differ from the document. The nth takes the nth best words."""
        sentences = [
            each.text[:LONGEST_SENTENCE].encode(errors="replace").decode()
            for each in document.sentences
        ]
        modifiers = list(self._modifiers.find(sentences))
        self.modifiers_met += len(modifiers)
        if self._settings["guards"]:
            modifiers = [
                each
                for each in filter(self._rules.may_change, modifiers)
                if self._modifiers.known_to_suit(each.word.lower(), each)
            ]
        choices = self._choices(modifiers, self._propose(sentences, modifiers))
        for rank in range(self._settings["copies"]):
            changes = [
                Change(modifier, _cased_like(modifier.word, words[rank]))
                for modifier, words in zip(modifiers, choices, strict=True)
                if rank < len(words)
            ]
            if (copy := _with_same_sentences(document, changes)).changes:
                yield copy

    def _choices(
        self, modifiers: Sequence[Modifier], proposals: Sequence[Proposals]
    ) -> list[list[str]]:
        """Return each modifier's substitutes, best first."""
        allowed = [self._allowed(*each) for each in zip(modifiers, proposals, strict=True)]
        known, most = self._modifiers.known_to_suit, self._settings["copies"] + _SPARE_WORDS
        likely = [
            list(islice((word for word in words if self._may_agree(word, modifier)), most))
            for modifier, words in zip(modifiers, allowed, strict=True)
        ]
        trials = [
            (word, modifier)
            for modifier, words in zip(modifiers, likely, strict=True)
            for word in words
            if known(word, modifier) is None
        ]
        suits = dict(zip(trials, self._modifiers.suit_in_place(trials), strict=True))
        choices = []
        for modifier, words, others in zip(modifiers, likely, allowed, strict=True):
            fitting = [word for word in words if suits.get((word, modifier), True)]
            # The paper replaces every modifier, whether or not a word fits.
            fallback = [] if self._settings["guards"] else others
            choices.append(list(dict.fromkeys(fitting + fallback)))
        return choices

    def _allowed(self, modifier: Modifier, proposals: Proposals) -> list[str]:
        if self._settings["guards"]:
            if (
                proposals
                and proposals[0][0] == modifier.word.lower()
                and proposals[0][1] > _SET_TERM
            ):
                return []
            proposals = [
                (word, chance)
                for word, chance in proposals
                if chance >= self._settings["min_share"] and self._rules.keeps_sense(word, modifier)
            ]
        words = dict.fromkeys(word for word, _ in proposals if word != modifier.word.lower())
        return [word for word in words if self._rules.sounds_right(word, modifier)]

    def _may_agree(self, word: str, modifier: Modifier) -> bool:
        is_spelled = self._rules.is_spelled_to_agree(word, modifier)
        return is_spelled and self._modifiers.known_to_suit(word, modifier) is not False


def _cased_like(original: str, word: str) -> str:
    if original.isupper() and len(original) > 1:
        return word.upper()
    return word.capitalize() if original[0].isupper() else word


def _with_same_sentences(document: Document, changes: list[Change]) -> Copy:
    """Give up the changes that move a sentence's ends, since labels go by sentence."""
    while changes:
        text, expected = _changed(document, changes)
        found = from_text(text, document.language).spans
        if list(found) == expected:
            return Copy(text, changes)
        intact = set(found)
        kept = [each for each in changes if expected[each.modifier.sentence] in intact]
        changes = kept if len(kept) < len(changes) else []
    return Copy(document.text, [])


def _changed(document: Document, changes: Sequence[Change]) -> tuple[str, list[tuple[int, int]]]:
    """Return the new text, and where the document's sentences lie in it."""
    parts, growth, done = [], [0] * len(document.spans), 0
    for modifier, word in changes:
        offset = document.spans[modifier.sentence][0]
        parts += [document.text[done : offset + modifier.start], word]
        growth[modifier.sentence] += len(word) - len(modifier.word)
        done = offset + modifier.end
    spans, shift = [], 0
    for (start, end), grown in zip(document.spans, growth, strict=True):
        spans.append((start + shift, end + shift + grown))
        shift += grown
    return "".join(parts) + document.text[done:], spans
