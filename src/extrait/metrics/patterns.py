"""Finding patterns such as `<NOUN> s'inscrit en <hausse|baisse> de <NUM> %` in any text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from extrait.text.tagger import straight

NUMBER = "<NUM>"
_SLOT = re.compile(r"<[A-Z]+>")
_ELEMENT = re.compile(r"<[^<>]+>|[^\s<>]+")
_NUMBER = re.compile(r"\d+(?:\s\d{3}\b)*(?:[.,]\d+)*")
_TOKEN = re.compile(r"[^\W\d_]+'?|\S")
_MOST_FILLER_WORDS = 4


def spaced(text: str) -> str:
    """Return a text's lower-cased tokens, each after a space, with every number as 0."""
    return "".join(
        f" {token}" for token in _TOKEN.findall(_NUMBER.sub("0", straight(text).lower()))
    )


class Patterns:
    """`<a|b>` stands for either word, `<NUM>` for a number, and any other slot for a few words."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._expressions = []
        self._by_token: dict[str, list[int]] = {}
        for place, pattern in enumerate(patterns):
            elements = [_choices(each) for each in _ELEMENT.findall(pattern)]
            self._expressions.append(re.compile("".join(map(_expression, elements)) + "(?![^ ])"))
            # A text is tried only on patterns whose longest word it holds, as those are the rarest.
            anchors = max(elements, key=lambda each: min(map(len, each), default=0), default=[])
            for token in {choice.split()[0] for choice in anchors}:
                self._by_token.setdefault(token, []).append(place)

    def count(self, text: str) -> Counter[int]:
        """Return how often each pattern occurs, by its place in the list."""
        line = spaced(text)
        tried = {place for token in set(line.split()) for place in self._by_token.get(token, ())}
        return +Counter({place: len(self._expressions[place].findall(line)) for place in tried})

    def shared(self, summary: str, references: Iterable[str]) -> tuple[int, int]:
        """Return how many of the references' patterns the summary uses, and how many they are."""
        wanted = {place for reference in references for place in self.count(reference)}
        return len(wanted & self.count(summary).keys()), len(wanted)


def _choices(element: str) -> list[str]:
    """Return the spellings that an element stands for; none if it is an open slot."""
    if element == NUMBER:
        return [spaced("0")]
    words = [] if _SLOT.fullmatch(element) else element.strip("<>").split("|")
    return list(filter(None, map(spaced, words)))


def _expression(choices: list[str]) -> str:
    if not choices:
        return rf"(?: \w[^ ]*+){{1,{_MOST_FILLER_WORDS}}}?"
    return f"(?:{'|'.join(map(re.escape, choices))})"
