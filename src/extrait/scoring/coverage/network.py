"""The forward pass, written once: it runs on NumPy to summarize and on torch to train."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from extrait.arrays import Arrays, FloatArray, IntArray, run_lengths
from extrait.scoring.coverage.vocabulary import Vocabulary, pair_keys

Tensor = Any
"""A NumPy array or a torch tensor."""

# A sentence sums its pairs over the root of their number; this brings that near 1.
_POOL_SCALE = 0.3
# Added to what the sentences send, of which the logarithm is taken.
_FAINTEST_MESSAGE = 0.25


@dataclass(frozen=True)
class Backend:
    """The operations that the two libraries spell differently."""

    take: Callable[[Tensor, Tensor], Tensor]
    """(values, indices): the rows at the indices."""
    pool: Callable[[Tensor, Tensor, Tensor], Tensor]
    """(values, indices, starts): the sum of the rows at each run of indices; none is empty."""
    product: Callable[[Tensor, Tensor], Tensor]
    join: Callable[[Sequence[Tensor]], Tensor]
    """Side by side."""
    relu: Callable[[Tensor], Tensor]
    sigmoid: Callable[[Tensor], Tensor]
    log: Callable[[Tensor], Tensor]


NUMPY = Backend(
    take=lambda values, indices: values.take(indices, 0),
    pool=lambda values, indices, starts: np.add.reduceat(values.take(indices, 0), starts),
    product=np.ndarray.dot,
    join=lambda parts: np.concatenate(parts, 1),
    # Against an array, the maximum is four times as fast as against a scalar.
    relu=lambda values: np.maximum(values, np.zeros(values.shape, np.float32), out=values),
    sigmoid=lambda values: 0.5 + 0.5 * np.tanh(0.5 * values),  # which cannot overflow
    log=np.log,
)


@dataclass(frozen=True)
class Sizes:
    """The widths of the network's parts, and how far each convolution looks."""

    term_embedding: int
    pair_embedding: int
    term: int
    pair: int
    sentence: int
    message: int
    informed_pair: int
    dilations: Sequence[int]

    def layers(self, features: Mapping[str, Sequence[str]]) -> dict[str, tuple[list[int], int]]:
        """Return the widths of each linear layer's inputs, and of its output."""
        term, pair, sentence = self.term, self.pair, self.sentence
        described = pair + 2 * self.term_embedding + len(features["sentence"])
        return {
            "term": ([len(features["term"]), self.term_embedding], term),
            "pair": ([term, term, len(features["pair"]), self.pair_embedding], pair),
            "sentence": ([described], sentence),
            **{f"context.{i}": ([3 * sentence], sentence) for i in range(len(self.dilations))},
            "mixed": ([sentence, sentence], sentence),
            "message": ([sentence], self.message),
            "informed_term": ([1, term, self.message], term),
            "informed_pair": ([term, term, pair, 1], self.informed_pair),
            "term_heads": ([term], 2),
            "pair_head": ([self.informed_pair], 1),
        }

    @cached_property
    def steps(self) -> IntArray:
        """(convolutions, 1, 3): from a sentence to each of those that a convolution reads."""
        return np.multiply.outer(self.dilations, (-1, 0, 1))[:, None]


class Logits(NamedTuple):
    sentences: Tensor
    """(sentences,) that the sentence belongs in the summary."""
    terms: Tensor
    """(terms, 2) that the summary holds the term; that it holds it once more."""
    pairs: Tensor
    """(pairs,) that the summary holds the pair."""


def link(inputs: Arrays, terms: Vocabulary, pairs: Vocabulary, sizes: Sizes) -> Arrays:
    """Add the indices that depend on the model, to the inputs of one or several documents."""
    starts, size = inputs["document_starts"], len(inputs["token_starts"])
    lengths = run_lengths(starts, size)
    places, firsts = np.arange(size), starts.repeat(lengths)[:, None]
    # A convolution repeats the document's first and last sentences past its ends.
    neighbours = np.minimum(
        np.maximum(places[:, None] + sizes.steps, firsts),
        (starts + lengths - 1).repeat(lengths)[:, None],
    )
    keys = pair_keys(inputs["term_keys"], inputs["pair_lefts"], inputs["pair_rights"])
    return inputs | {
        "term_rows": terms.rows(inputs["term_keys"]),
        "pair_rows": pairs.rows(keys),
        "heading_rows": terms.rows(inputs["heading_keys"]),
        "heading_shares": _inverse_roots(inputs["heading_starts"], inputs["heading_keys"]),
        "token_shares": _inverse_roots(inputs["token_starts"], inputs["token_pairs"]) * _POOL_SCALE,
        "neighbours": neighbours.reshape(len(neighbours), -1),
        "places": places,
        "documents": np.arange(len(starts)).repeat(lengths),
        "document_shares": np.reciprocal(lengths, dtype=np.float32)[:, None],
    }


def _inverse_roots(starts: IntArray, items: IntArray) -> FloatArray:
    return np.power(run_lengths(starts, len(items)), -0.5, dtype=np.float32)[:, None]


def forward(weights: Mapping[str, Tensor], inputs: Mapping[str, Tensor], ops: Backend) -> Logits:
    """Go from terms and pairs up to sentences in their context, and back down."""
    take, pool = ops.take, ops.pool

    def linear(name: str, *parts: Tensor | tuple[Tensor, Tensor]) -> Tensor:
        """A part may come with the indices of its rows. They are taken last, which is less work."""
        outputs = None
        for place, part in enumerate(parts):
            values, rows = part if type(part) is tuple else (part, None)
            product = ops.product(values, weights[f"{name}.{place}"])
            if outputs is None:
                product += weights[f"{name}.bias"]
                outputs = product if rows is None else take(product, rows)
            else:
                outputs += product if rows is None else take(product, rows)
        return outputs

    def dense(name: str, *parts: Tensor) -> Tensor:
        return ops.relu(linear(name, *parts))

    lefts, rights = inputs["pair_lefts"], inputs["pair_rights"]
    embedded = take(weights["term_embedding"], inputs["term_rows"])
    terms = dense("term", inputs["term_features"], embedded)
    phrases = take(weights["pair_embedding"], inputs["pair_rows"])
    pairs = dense("pair", (terms, lefts), (terms, rights), inputs["pair_features"], phrases)

    headings = pool(weights["term_embedding"], inputs["heading_rows"], inputs["heading_starts"])
    described = [
        pool(pairs, inputs["token_pairs"], inputs["token_starts"]) * inputs["token_shares"],
        take(embedded, inputs["first_terms"]),
        take(headings * inputs["heading_shares"], inputs["sections"]),
        inputs["sentence_features"],
    ]
    sentences = dense("sentence", ops.join(described))
    for depth, neighbours in enumerate(inputs["neighbours"]):
        window = take(sentences, neighbours).reshape(len(sentences), -1)
        sentences = sentences + dense(f"context.{depth}", window)
    means = pool(sentences, inputs["places"], inputs["document_starts"]) * inputs["document_shares"]
    sentences = dense("mixed", (means, inputs["documents"]), sentences)

    # A sentence's first message is its chance to be in the summary. The wanted length comes in
    # after it, so that a sentence's score does not depend on what was asked.
    logits = linear("message", sentences)
    messages = ops.sigmoid(logits)
    received = pool(messages, inputs["term_holders"], inputs["term_holder_starts"])
    lengths = inputs["summary_lengths"], inputs["term_documents"]
    terms = dense("informed_term", lengths, terms, ops.log(received + _FAINTEST_MESSAGE))
    chances = pool(messages[:, :1], inputs["pair_holders"], inputs["pair_holder_starts"])
    chances = ops.log(chances + _FAINTEST_MESSAGE)
    pairs = dense("informed_pair", (terms, lefts), (terms, rights), pairs, chances)
    return Logits(logits[:, 0], linear("term_heads", terms), linear("pair_head", pairs)[:, 0])
