"""Sentences whose words are linked, by a parser or by attention heads."""

from typing import NamedTuple

from extrait.reading.conllu import Parse, Word


class Linked(NamedTuple):
    """A sentence's tokens, each with the one that it depends on."""

    text: str
    source: str
    starts_document: bool
    spans: list[tuple[int, int]]
    lemmas: list[str]
    tags: list[str]
    governors: list[int | None]


def parser_links(parse: Parse) -> Linked:
    """Return a sentence with its own dependencies. A contraction counts as its first word."""
    firsts: dict[int, Word] = {}
    for word in parse.words:
        firsts.setdefault(word.token, word)
    words = list(firsts.values())
    return Linked(
        parse.text,
        parse.source,
        parse.starts_document,
        parse.spans,
        [word.lemma for word in words],
        [word.tag for word in words],
        [None if it.governor is None else parse.words[it.governor].token for it in words],
    )
