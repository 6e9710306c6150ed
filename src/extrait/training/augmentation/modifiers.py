"""Finding adjectives and adverbs, and judging which words could stand in their place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from extrait.text.tagger import load_tagger, straight

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token

_MODIFIERS = ("ADJ", "ADV")
_CONTEXT_WORDS = 4
_BATCH_SENTENCES = 64
# A tagger slips now and then, so a word must have had a reading this often, of all its uses.
_USUAL_SHARE = 0.3
# A word that touches one of these is part of a compound, an elision or a formula.
_JOINERS = frozenset("-‐‑\u00ad/_")


class Reading(NamedTuple):
    """A part of speech, a gender and a number. The last two are empty where none shows."""

    tag: str
    gender: str
    number: str

    def suits(self, wanted: "Reading") -> bool:
        pairs = zip(self[1:], wanted[1:], strict=True)
        return self.tag == wanted.tag and all(a == b or not (a and b) for a, b in pairs)


class Modifier(NamedTuple):
    sentence: int
    start: int
    end: int
    """Offsets into its sentence."""
    word: str
    reading: Reading
    is_name: bool
    """Whether it lies in a name, a date or an amount."""
    before: str
    after: str
    """A few words on each side, with their spaces."""


class Modifiers:
    """Tags documents, and remembers how each of their words was read."""

    def __init__(self, language: str, tagger: str) -> None:
        self._tagger = load_tagger(language, tagger, exclude=["parser"])
        self._dictionary = _dictionary(self._tagger)
        self._readings: dict[str, Counter[Reading]] = defaultdict(Counter)

    def find(self, sentences: Sequence[str]) -> Iterator[Modifier]:
        texts = map(straight, sentences)
        tagged = self._tagger.pipe(texts, disable=["lemmatizer"], batch_size=_BATCH_SENTENCES)
        for place, doc in enumerate(tagged):
            text = doc.text
            for token in doc:
                if not token.is_alpha:
                    continue
                self._readings[token.lower_][_reading(token)] += 1
                start, end = token.idx, token.idx + len(token)
                is_joined = not _JOINERS.isdisjoint(text[max(start - 1, 0) : end + 1])
                if token.pos_ in _MODIFIERS and not is_joined and text[end : end + 1] != "'":
                    around = doc[max(token.i - _CONTEXT_WORDS, 0) : token.i + _CONTEXT_WORDS + 1]
                    is_name = bool(token.ent_type_) or not (token.is_lower or token.i == 0)
                    yield Modifier(
                        *(place, start, end, token.text, _agreed(token), is_name),
                        text[around.start_char : start],
                        text[end : around.end_char],
                    )

    def known_to_suit(self, word: str, modifier: Modifier) -> bool | None:
        """Judge a word by the documents tagged so far; None if it was in none of them."""
        readings = self._readings.get(word)
        if not readings:
            return None
        suiting = sum(count for each, count in readings.items() if each.suits(modifier.reading))
        return suiting >= _USUAL_SHARE * readings.total()

    def suit_in_place(self, trials: Sequence[tuple[str, Modifier]]) -> list[bool]:
        """Judge words by tagging each in a modifier's place.

        There a tagger takes anything for an adjective, so the word must be in its dictionary too.
        """
        texts = (f"{modifier.before}{word}{modifier.after}" for word, modifier in trials)
        verdicts = []
        tagged = self._tagger.pipe(texts, disable=["ner"], batch_size=_BATCH_SENTENCES)
        for (word, modifier), doc in zip(trials, tagged, strict=True):
            span = doc.char_span(len(modifier.before), len(modifier.before) + len(word))
            is_word = span is not None and span[0].lemma_ in self._dictionary[modifier.reading.tag]
            verdicts.append(bool(span and is_word and _reading(span[0]).suits(modifier.reading)))
        return verdicts


def _dictionary(tagger: "Language") -> dict[str, frozenset[str]]:
    """Return the adjectives and adverbs that a pipeline's lemmatizer lists, if it does."""
    lookups = getattr(dict(tagger.pipeline).get("lemmatizer"), "lookups", None)
    index = lookups.get_table("lemma_index", {}) if lookups else {}
    return {tag: frozenset(index.get(tag.lower(), ())) for tag in _MODIFIERS}


def _reading(token: "Token") -> Reading:
    gender, number = ("".join(token.morph.get(name, [])) for name in ("Gender", "Number"))
    return Reading(token.pos_, gender, number)


def _agreed(token: "Token") -> Reading:
    """An adjective such as "faible" shows no gender, so it takes that of the nearest noun."""
    own = _reading(token)
    if own.gender or not own.number:
        return own
    near = (token.i + step for step in (-1, 1, -2, -3) if 0 <= token.i + step < len(token.doc))
    nouns = (token.doc[at] for at in near if token.doc[at].pos_ == "NOUN")
    return own._replace(gender=next((_reading(noun).gender for noun in nouns), ""))
