"""Gathering the phrases that recur into patterns, in bounded memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from extrait.analysis.linked import Linked
from extrait.analysis.phrases import CONTENT, Phrase, Phrases

Key = tuple[tuple[str, str], ...]
"""Each word's lemma and letter."""
_Item = TypeVar("_Item")

# Past this many, the rarer half is forgotten. What recurs often enough to be listed survives.
_MOST_KEPT, _MOST_FILLERS = 100_000, 200
# A phrase that is mostly met within one longer phrase is only a piece of it.
_PIECE_SHARE = 0.55
_SUBJECT_SHARE = 0.25
# This many uses of "cadre" are in "dans le cadre de"; fewer of "commune" in "à la commune de".
_BOUND_SHARE = 0.08


@dataclass
class Candidate:
    key: Key
    count: int = 0
    forms: list[Counter[str]] = field(default_factory=list)
    """For each word, its spellings or, in a slot, its fillers."""
    subjects: Counter[str] = field(default_factory=Counter)
    members: list["Candidate"] = field(default_factory=list)
    """The phrases that were merged into it, commonest first."""

    def add(self, phrase: Phrase) -> None:
        self.count += 1
        self.forms = self.forms or [Counter() for _ in self.key]
        for forms, word in zip(self.forms, phrase.words, strict=True):
            _count(forms, [word.form], _MOST_FILLERS)
        _count(self.subjects, [phrase.subject] if phrase.subject else [], _MOST_FILLERS)

    def choices(self, at: int) -> list[str]:
        """Return the usual spelling of each word that may stand at a place."""
        if len({each.key[at] for each in self.members}) < 2:
            return [self.forms[at].most_common(1)[0][0]]
        return [each.choices(at)[0] for each in self.members]

    def fixed_words(self) -> Iterator[tuple[str, str, float]]:
        """Yield each lemma and letter, with the share of the uses that have it."""
        for each in self.members or [self]:
            yield from ((*word, each.count / self.count) for word in each.key)

    @property
    def has_subject(self) -> bool:
        opens_with_verb = self.key[0][1] in "vxr" or self.key[0][0] == "se"
        return opens_with_verb and self.subjects.total() >= _SUBJECT_SHARE * self.count


class Gathering:
    def __init__(self, sentences: Iterable[Linked]) -> None:
        self._candidates: dict[Key, Candidate] = {}
        self.words = Counter[tuple[str, str]]()
        self.terms = Counter[str]()
        for sentence in sentences:
            phrases = Phrases(sentence)
            for phrase in phrases:
                key = tuple(word[:2] for word in phrase.words)
                self._candidates.setdefault(key, Candidate(key)).add(phrase)
            if len(self._candidates) > _MOST_KEPT:
                ranked = sorted(self._candidates.values(), key=lambda each: -each.count)
                self._candidates = {each.key: each for each in ranked[: _MOST_KEPT // 2]}
            _count(self.words, (word[:2] for word in phrases.words), _MOST_KEPT)
            terms = (" ".join(word.form for word in term) for term in phrases.terms())
            _count(self.terms, (term.replace("' ", "'") for term in terms), _MOST_KEPT)

    def patterns(self, fewest: int) -> list[Candidate]:
        """Return the whole phrases that were linked at least `fewest` times, alike ones merged."""
        recurring = {key: each for key, each in self._candidates.items() if each.count >= fewest}
        # The commonest preposition ("de", "of") only ties a noun to another, and opens no phrase.
        genitive = next((word for word, _ in self.words.most_common() if word[1] == "p"), None)
        pieces = {
            piece
            for key, each in recurring.items()
            for piece in _pieces(key)
            if piece in recurring and each.count >= _PIECE_SHARE * recurring[piece].count
        }
        whole = [
            each
            for key, each in recurring.items()
            if key not in pieces and (key[0] != genitive or _is_range(key)) and self._is_set(each)
        ]
        return _merged(sorted(whole, key=lambda each: (-each.count, each.key)))

    def _is_set(self, candidate: Candidate) -> bool:
        """Rule out mere grammar, a term after any preposition, and a slot with one filler."""
        key, count = candidate.key, candidate.count
        if key[-1][1] == "_" and max(candidate.forms[-1].values()) > _PIECE_SHARE * count:
            return False
        nouns = [word for word in key if word[1] == "n"]
        if nouns and not any(letter in "vxu" for _, letter in key):
            return _anchors(key) > 1 and count >= _BOUND_SHARE * self.words[nouns[0]]
        return _anchors(key) > 1


def _count(counts: Counter[_Item], items: Iterable[_Item], most: int) -> None:
    counts.update(items)
    if len(counts) > most:
        for item, _ in counts.most_common()[most // 2 :]:
            del counts[item]


def _pieces(key: Key) -> Iterator[Key]:
    for start in range(len(key)):
        for end in range(start + 2, len(key) + 1):
            yield from {key[start:end], (*key[start:end], ("<NOUN>", "_"))} - {key}


def _anchors(key: Key) -> int:
    """Count what makes it more than grammar: content words and slots, but not negation."""
    return sum(letter in "vna9_" or (letter == "r" and len(lemma) > 4) for lemma, letter in key)


def _is_range(key: Key) -> bool:
    return sum(letter == "9" for _, letter in key) > 1


def _merged(candidates: list[Candidate]) -> list[Candidate]:
    """Join phrases that differ in one word, where another word or an amount makes them alike."""
    frames: dict[Key, list[Candidate]] = defaultdict(list)
    for each in candidates:
        for at, (_, letter) in enumerate(each.key):
            frame = (*each.key[:at], ("", letter), *each.key[at + 1 :])
            if letter in CONTENT and any(lemma and kind in "vnu" for lemma, kind in frame):
                frames[frame].append(each)
    taken: set[Key] = set()
    merged = []
    for members in sorted(frames.values(), key=len, reverse=True):
        if len(group := [each for each in members if each.key not in taken]) > 1:
            taken.update(each.key for each in group)
            places = zip(*(each.forms for each in group), strict=True)
            forms = [sum(place, Counter[str]()) for place in places]
            subjects = sum((each.subjects for each in group), Counter[str]())
            count = sum(each.count for each in group)
            merged.append(Candidate(group[0].key, count, forms, subjects, group))
    return merged + [each for each in candidates if each.key not in taken]
