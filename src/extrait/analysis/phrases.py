"""The stretches of a sentence that hang together by their links, and could be a set phrase."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extrait.analysis.linked import Linked
from extrait.metrics.patterns import NUMBER
from extrait.text.tagger import straight

# A letter for each part of speech, so that shapes can be written as regular expressions. A number
# is 9, and its unit u. Anything else, such as a comma or a name, ends a phrase.
_LETTERS = {"VERB": "v", "AUX": "x", "NOUN": "n", "ADJ": "a", "ADV": "r", "ADP": "p", "DET": "d",
            "PRON": "o", "SCONJ": "s", "CCONJ": "c", "PART": "t", "PROPN": "M"}  # fmt: skip
CONTENT = "vnar"
_LONGEST = 9
_NUMBER = re.compile(r"\d[\d.,\s]*")
_UNIT = re.compile(r"%|(?:[kKMm]|Md)?[€$£]")
_TAIL = "(?:p?d?a?na?|p?9u?)"
_SHAPES = re.compile(
    # A verb or a predicate with what it governs: "la chambre recommande de", "s'élève à 9 %".
    rf"(?:d?a?n|o)?r?o?(?:[xr]*v|xr*a)r*t?v?(?:{_TAIL}{{1,2}}[pst]?|[pst])"
    # A compound preposition or a set adverbial: "dans le cadre de", "conformément à".
    rf"|(?:r?pd?a?na?|r){_TAIL}?[pst]|rpd?n|pd?a?n(?:p?9u?|r?pdn)"
    # An amount: "une hausse de 9 %", "entre 9 et 9".
    r"|d?a?na?pr?p?9u(?:pn|p9)?|p9[pc]9|p9u[pc]9u"
)
_TERM = re.compile(r"(?<!9)a?n+a*(?:pd?n+a*)?+(?!9)")
# A phrase does not start or end in the midst of one of these pairs.
_UNBROKEN = re.compile(r"d[na9]|a[n]|n[an]|x[xvar]|o[oxv]|9[u9n]|r[va]|p[d]")
_SLOTS = {"n": "<NOUN>", "M": "<NOUN>", "o": "<NOUN>", "9": NUMBER, "u": NUMBER, "v": "<VERB>"}


class Word(NamedTuple):
    lemma: str
    letter: str
    form: str


class Phrase(NamedTuple):
    words: tuple[Word, ...]
    """The last may be a slot, whose form is its filler."""
    subject: str | None
    """The noun before it that its verb is linked to."""


class Phrases:
    def __init__(self, sentence: Linked) -> None:
        self.words: list[Word] = []
        places: list[int] = []
        for at, (start, end) in enumerate(sentence.spans):
            form = straight(sentence.text[start:end])
            # Taggers take unknown names for all sorts of things.
            tag = "PROPN" if at and form[:1].isupper() else sentence.tags[at]
            word = _word(form, sentence.lemmas[at], tag)
            # The groups of digits in "1 250 000" are one number.
            if not (word.letter == "9" and self.words and self.words[-1].letter == "9"):
                self.words.append(word)
            places.append(len(self.words) - 1)
        self._letters = "".join(word.letter for word in self.words)
        self._neighbours: list[set[int]] = [set() for _ in self.words]
        self._governors: dict[int, int] = {}
        for place, governor in zip(places, sentence.governors, strict=True):
            if governor is not None and (other := places[governor]) != place:
                self._governors[place] = other
                self._neighbours[place].add(other)
                self._neighbours[other].add(place)

    def __iter__(self) -> Iterator[Phrase]:
        letters = self._letters
        for start in range(len(letters)):
            if start and letters[start - 1] != "p" and _UNBROKEN.match(letters, start - 1):
                continue
            for end in range(start + 2, min(start + _LONGEST, len(letters)) + 1):
                if _SHAPES.fullmatch(letters, start, end) and (phrase := self._phrase(start, end)):
                    yield phrase

    def terms(self) -> Iterator[tuple[Word, ...]]:
        """Yield nouns, with the adjectives and the complement that are linked to them."""
        for found in _TERM.finditer(self._letters):
            if self._is_connected(set(range(*found.span()))):
                yield tuple(self.words[found.start() : found.end()])

    def _phrase(self, start: int, end: int) -> Phrase | None:
        members, words, last = set(range(start, end)), self.words[start:end], end - 1
        if self._letters[last] in "pst":
            # What a preposition or a conjunction brings in is the slot.
            filler = self._governors.get(last, 0)
            slot = "<CLAUSE>" if self._letters[last] == "s" else _SLOTS.get(self._letters[filler])
            if filler < end or slot in (None, NUMBER):
                return None
            members.add(filler)
            words.append(Word(str(slot), "_", self.words[filler].lemma))
        elif _UNBROKEN.match(self._letters, last):
            return None
        if not self._is_connected(members):
            return None
        verbs = [at for at in range(start, end) if self._letters[at] == "v"][:1]
        before = (at for verb in verbs for at in sorted(self._neighbours[verb]) if at < start)
        subjects = (
            at for at in before if self._letters[at] in "nM" and self._governors.get(at) in verbs
        )
        return Phrase(tuple(words), next((self.words[at].lemma for at in subjects), None))

    def _is_connected(self, members: set[int]) -> bool:
        reached, waiting = set[int](), {min(members)}
        while waiting:
            reached |= waiting
            waiting = set().union(*(self._neighbours[at] for at in waiting)) & members - reached
        return reached == members


def _word(form: str, lemma: str, tag: str) -> Word:
    if _NUMBER.fullmatch(form):
        return Word(NUMBER, "9", form)
    if _UNIT.fullmatch(form):
        return Word(form, "u", form)
    is_word = form.replace("'", "").replace("-", "").isalpha()
    letter = _LETTERS.get(tag, ".") if is_word else "."
    return Word(straight(lemma).lower(), letter, form.lower())
