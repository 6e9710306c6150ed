"""A corpus's lexico-grammatical patterns, its support lexicon and its terms."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extrait.analysis.gathering import Candidate, Gathering
from extrait.analysis.linked import Linked
from extrait.analysis.parses import Corpus
from extrait.analysis.phrases import CONTENT
from extrait.metrics.patterns import Patterns
from extrait.reading.conllu import Parse

_EXAMPLES, _FILLERS, _SHOWN_CHOICES, _LEXICON = 3, 5, 5, 100
_LONGEST_EXAMPLE = 400
# So many times the patterns asked for are counted in full, since links show only some uses.
_COUNTED_FOR_EACH = 4
# A noun supports the phrasing, rather than names a thing, if this many of its uses are in patterns.
_SUPPORT_SHARE = 0.4
_PARTS_OF_SPEECH = {"v": "verb", "n": "noun", "a": "adjective", "r": "adverb"}


class Example(NamedTuple):
    text: str
    source: str


@dataclass
class Pattern:
    pattern: str
    variants: str
    """The same with every word's inflections, by which it is counted."""
    fillers: list[tuple[str, list[str]]]
    """Each slot, with its usual fillers."""
    linked: int
    """How often its words were linked."""
    frequency: int = 0
    documents: int = 0
    specificity: float | None = None
    """How many times as often, for as many words, as in the general corpus."""
    examples: list[Example] = field(default_factory=list)


class Entry(NamedTuple):
    word: str
    kind: str
    frequency: int


@dataclass(frozen=True)
class PatternReport:
    documents: int
    words: int
    patterns: list[Pattern]
    support: list[Entry]
    terms: list[Entry]


def find_patterns(
    sentences: Iterable[Linked], corpus: Corpus, general: Corpus | None, top: int, fewest: int
) -> PatternReport:
    """Gather patterns from a corpus's linked sentences, then count all their uses in its text."""
    gathering = Gathering(sentences)
    candidates = sorted(gathering.patterns(fewest), key=lambda each: -each.count)
    pairs = [(each, _pattern(each)) for each in candidates[: _COUNTED_FOR_EACH * top]]
    patterns = [pattern for _, pattern in pairs]
    documents, words = _count_uses(patterns, corpus.texts())
    if general:
        twins = [Pattern("", each.variants, [], 0) for each in patterns]
        general_words = _count_uses(twins, general.texts())[1]
        for pattern, twin in zip(patterns, twins, strict=True):
            pattern.specificity = pattern.frequency / words / ((twin.frequency + 1) / general_words)
    # One report's tic is no pattern of the field.
    pairs = [pair for pair in pairs if pair[1].documents >= min(2, documents)]
    pairs = sorted(pairs, key=lambda pair: -_weight(*pair))[:top]
    support = _support(pairs, gathering.words)
    supporting = {entry.word for entry in support}
    terms = [
        Entry(term, "noun group" if " " in term else "noun", count)
        for term, count in gathering.terms.most_common(2 * _LEXICON)
        if term not in supporting and count >= fewest
    ]
    return PatternReport(documents, words, [each for _, each in pairs], support, terms[:_LEXICON])


def _weight(candidate: Candidate, pattern: Pattern) -> float:
    """Favour what is spread, what is long, and what the general corpus lacks."""
    spread = math.sqrt(pattern.frequency * pattern.documents)
    return spread * math.sqrt(len(candidate.key)) * math.log2(1 + min(pattern.specificity or 1, 15))


def _pattern(candidate: Candidate) -> Pattern:
    shown, variants, fillers = [], [], []
    if candidate.has_subject:
        shown.append("<NOUN>")
        fillers.append(("<NOUN>", _usual(candidate.subjects, _FILLERS)))
    for at, ((lemma, letter), forms) in enumerate(zip(candidate.key, candidate.forms, strict=True)):
        if letter in "9_":
            shown.append(lemma)
            variants.append(lemma)
            fillers.append((lemma, _usual(forms, _FILLERS)))
        else:
            choices = candidate.choices(at)
            shown.append(
                _either(choices[:_SHOWN_CHOICES] + ["…"] * (len(choices) > _SHOWN_CHOICES))
            )
            variants.append(_either(_usual(forms, None)))
    written = (" ".join(each).replace("' ", "'") for each in (shown, variants))
    return Pattern(next(written), next(written), fillers, candidate.count)


def _usual(counts: Counter[str], most: int | None) -> list[str]:
    return [word for word, _ in counts.most_common(most)]


def _either(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"<{'|'.join(words)}>"


def _count_uses(patterns: Sequence[Pattern], sentences: Iterable[Parse]) -> tuple[int, int]:
    """Fill in frequency, spread and examples. Return the numbers of documents and words."""
    matcher, documents, words = Patterns([each.variants for each in patterns]), 0, 0
    met: set[int] = set()
    for sentence in sentences:
        if sentence.starts_document:
            documents, met = documents + 1, set()
        words += len(sentence.text.split())
        for place, count in matcher.count(sentence.text).items():
            pattern, is_short = patterns[place], len(sentence.text) <= _LONGEST_EXAMPLE
            pattern.frequency += count
            pattern.documents += place not in met
            wanted = min(_EXAMPLES, pattern.documents)
            if len(pattern.examples) < wanted and is_short:
                pattern.examples.append(Example(sentence.text, sentence.source))
            met.add(place)
    return documents, words


def _support(
    pairs: Sequence[tuple[Candidate, Pattern]], uses: Counter[tuple[str, str]]
) -> list[Entry]:
    """Return the words that the patterns are made of, but for nouns that mostly stand alone."""
    within = Counter[tuple[str, str]]()
    for candidate, pattern in pairs:
        for lemma, letter, share in candidate.fixed_words():
            within[lemma, letter] += round(share * pattern.frequency)
    return [
        Entry(lemma, _PARTS_OF_SPEECH[letter], min(count, uses[lemma, letter]))
        for (lemma, letter), count in within.most_common()
        if letter in CONTENT
        and len(lemma) > 3
        and (letter != "n" or count >= _SUPPORT_SHARE * uses[lemma, letter])
    ][:_LEXICON]
