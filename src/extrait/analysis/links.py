"""Links between words, read off the heads that follow syntax best."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from extrait.analysis.attention import Attention
from extrait.analysis.heads import CHUNK_SENTENCES
from extrait.analysis.linked import Linked, parser_links
from extrait.analysis.parses import in_chunks
from extrait.analysis.questions import all_but, dependencies, strongest
from extrait.arrays import IntArray
from extrait.reading.conllu import Parse

RELATIONS = ("nsubj", "det", "case", "obj", "obl", "nmod", "amod", "advmod", "nummod", "aux", "cop",
             "mark", "expl", "xcomp", "ccomp", "acl", "fixed", "compound")  # fmt: skip
SAMPLE_SENTENCES = CHUNK_SENTENCES
# A kind of link is followed if the parser agrees with it this often. Recurrence weeds out the rest.
_LEAST_PRECISION = 0.4
_FARTHEST = 4

_Kind = tuple[int, str, str, int]
"""A head, the tags of the dependent and its governor, and the way from one to the other."""


@dataclass(frozen=True)
class Linker:
    """Gives each word the most trusted of the links that a few heads offer it."""

    best: dict[str, tuple[int, float]]
    """For each relation, the row of its best head and that head's accuracy."""
    precisions: dict[_Kind, float]

    @classmethod
    def fit(cls, sample: Sequence[tuple[Linked, Parse, IntArray]]) -> "Linker":
        """Choose heads on parsed sentences, each with every head's picks: (heads, W)."""
        hits: dict[str, list[IntArray]] = {}
        for _, parse, picks in sample:
            for relation, dependent, governor in dependencies(parse, RELATIONS):
                hits.setdefault(relation, []).append(picks[:, dependent] == governor)
        accuracies = {name: np.mean(hits[name], axis=0) for name in RELATIONS if name in hits}
        best = {name: (int(it.argmax()), float(it.max())) for name, it in accuracies.items()}
        offered, right = Counter[_Kind](), Counter[_Kind]()
        for parsed, _, picks in sample:
            for kind, dependent, governor in _offers(parsed.tags, picks, best):
                offered[kind] += 1
                right[kind] += parsed.governors[dependent] == governor
        return cls(best, {kind: right[kind] / (count + 1) for kind, count in offered.items()})

    def link(self, sentence: Linked, picks: IntArray) -> Linked:
        """Return the sentence with the heads' links in place of the parser's."""
        governors: list[int | None] = [None] * len(sentence.tags)
        trust = [_LEAST_PRECISION] * len(governors)
        for kind, dependent, governor in _offers(sentence.tags, picks, self.best):
            if (precision := self.precisions.get(kind, 0)) > trust[dependent]:
                governors[dependent], trust[dependent] = governor, precision
        return sentence._replace(governors=governors)


def follow_heads(model: Attention, parses: Iterable[Parse]) -> Iterator[Linked]:
    """Link every sentence by the heads that agree best with the parses of the first ones.

    A sentence that is past the model's window has no link.
    """
    picked = _picked(model, parses)
    sample = list(islice(picked, SAMPLE_SENTENCES))
    linker = Linker.fit([(it, parse, picks) for it, parse, picks in sample if len(picks)])
    for sentence, _, picks in chain(sample, picked):
        yield linker.link(sentence, picks)


def _picked(model: Attention, parses: Iterable[Parse]) -> Iterator[tuple[Linked, Parse, IntArray]]:
    for chunk in in_chunks(parses, CHUNK_SENTENCES):
        picks: list[IntArray] = [np.zeros((0, 0), np.int16)] * len(chunk)
        for at, attention in model.read(chunk):
            words = np.arange(attention.shape[1])
            picks[at] = strongest(attention, words, all_but(words, len(words))).astype(np.int16)
        yield from zip(map(parser_links, chunk), chunk, picks, strict=True)


def _offers(
    tags: Sequence[str], picks: IntArray, best: dict[str, tuple[int, float]]
) -> Iterator[tuple[_Kind, int, int]]:
    for row in sorted({row for row, _ in best.values()}) if len(picks) else ():
        for dependent, governor in enumerate(picks[row].tolist()):
            way = max(-_FARTHEST, min(governor - dependent, _FARTHEST))
            yield (row, tags[dependent], tags[governor], way), dependent, governor
