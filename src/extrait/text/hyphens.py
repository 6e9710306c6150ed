"""Tidying a sentence: its white space, and words that a line end cut in two."""

import re
from functools import cached_property

from extrait.document import Document

# It opens with the hyphen, which is rare, so that the search skips over the other characters.
_BREAK = re.compile(r"([-‐\u00ad])(?<=[^\W_].)[ \t]*+[\r\n]\s*+(?=([^\W_]+))")
_CUT_WORD = re.compile(r"-[ \t]*+[\r\n]\s*+[^\W_]+")
_WORD = re.compile(r"[^\W_]++(?:-[^\W_]++)*+")
_LETTERS = re.compile(r"[^\W_]+")
_LONGEST_PART = 40
# Parts that take a hyphen wherever they stand: "self-made", "celui-ci", "a-t-il".
_FIRST_PARTS = frozenset({"self", "well", "non", "half", "celui", "celle", "ceux", "celles", "t"})
_LAST_PARTS = frozenset({"ci", "là", "il", "ils", "même", "mêmes", "based", "known", "term"})
# A hyphen left hanging for a later word: "pre- and post-war".
_CONJUNCTIONS = frozenset({"and", "und", "oder"})
_SHORTEST_PART = 4


def tidy_sentences(document: Document) -> list[str]:
    tidy = HyphenRejoiner(document.text).tidy
    return [tidy(document.text[start:end]) for start, end in document.spans]


class HyphenRejoiner:
    """Rejoins "exam-⏎ple" and "well-⏎known" in passages of a source.

    The source's own spelling elsewhere decides whether the hyphen stays.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    def __call__(self, passage: str) -> str:
        return _BREAK.sub(self._rejoin, passage) if "\n" in passage or "\r" in passage else passage

    def tidy(self, passage: str) -> str:
        return " ".join(self(passage).split())

    def _rejoin(self, cut: re.Match[str]) -> str:
        hyphen, last = cut.groups()
        if hyphen == "\u00ad":
            return ""
        before = cut.string[max(0, cut.start() - _LONGEST_PART) : cut.start()]
        return _joint(_LETTERS.findall(before)[-1], last, self._vocabulary)

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        tokens = set(_CUT_WORD.sub("-", self._source).lower().split())
        words = {token for token in tokens if token.isalpha()}
        others = (token for token in tokens - words if token[-1] != "-")
        words.update(_WORD.findall(" ".join(others)))
        pairs = {
            "-".join(parts[at : at + 2])
            for parts in (word.split("-") for word in words if "-" in word)
            for at in range(len(parts) - 1)
        }
        return frozenset(words | pairs)


def _joint(first: str, last: str, vocabulary: frozenset[str]) -> str:
    left, right = first.lower(), last.lower()
    if f"{left}-{right}" in vocabulary:
        return "-"
    if left + right in vocabulary:
        return ""
    if right in _CONJUNCTIONS:
        return "- "
    is_compound = (
        not (first[-1].isalpha() and last[0].isalpha())
        or first[-1].isupper() != last[0].isupper()
        or left in _FIRST_PARTS
        or right in _LAST_PARTS
        or (min(len(left), len(right)) >= _SHORTEST_PART and {left, right} <= vocabulary)
    )
    return "-" if is_compound else ""
