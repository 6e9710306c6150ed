"""The forward pass, written once: it runs on NumPy to summarize and on torch to train."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from extrait.arrays import Arrays, IntArray, places_in, run_lengths

Tensor = Any
"""A NumPy array or a torch tensor."""


@dataclass(frozen=True)
class Backend:
    """The operations that the two libraries spell differently."""

    take: Callable[[Tensor, Tensor], Tensor]
    """(values, indices): the rows at the indices."""
    pool: Callable[[Tensor, Tensor, Tensor], Tensor]
    """(values, indices, starts): the sum of the rows at each run of indices; none is empty."""
    join: Callable[[Sequence[Tensor]], Tensor]
    """Side by side."""
    relu: Callable[[Tensor], Tensor]
    sigmoid: Callable[[Tensor], Tensor]
    log1p: Callable[[Tensor], Tensor]


NUMPY = Backend(
    take=lambda values, indices: values.take(indices, axis=0),
    pool=lambda values, indices, starts: np.add.reduceat(values.take(indices, axis=0), starts),
    join=lambda parts: np.concatenate(parts, axis=1),
    relu=lambda values: np.maximum(values, 0, out=values),
    sigmoid=lambda values: 0.5 + 0.5 * np.tanh(0.5 * values),  # which cannot overflow
    log1p=np.log1p,
)


@dataclass(frozen=True)
class Sizes:
    """The widths of the network's parts, and how far each convolution looks."""

    embedding: int
    term: int
    sentence: int
    message: int
    pair: int
    dilations: Sequence[int]

    def layers(self, features: Mapping[str, Sequence[str]]) -> dict[str, tuple[int, int]]:
        """Return each linear layer's (inputs, outputs)."""
        term, sentence = self.term, self.sentence
        described = term + 2 * self.embedding + len(features["sentence"])
        return {
            "term.0": (len(features["term"]) + self.embedding, term),
            "term.1": (term, term),
            "sentence": (described, sentence),
            **{f"context.{i}": (3 * sentence, sentence) for i in range(len(self.dilations))},
            "document": (sentence, sentence),
            "mixed": (sentence, sentence),
            "salience": (sentence, 1),
            "message": (sentence, self.message),
            "informed": (term + self.message + 1, term),
            "term_heads": (term, 2),
            "pair_left": (term, self.pair),
            "pair_right": (term, self.pair),
            "pair": (len(features["pair"]) + 1, self.pair),
            "pair_head": (self.pair, 1),
        }


class Logits(NamedTuple):
    sentences: Tensor
    """(sentences,) that the sentence belongs in the summary."""
    terms: Tensor
    """(terms, 2) that the summary holds the term; that it holds it once more."""
    pairs: Tensor
    """(pairs,) that the summary holds the pair."""


def link(inputs: Arrays, vocabulary: IntArray, sizes: Sizes) -> Arrays:
    """Add the indices that depend on the model, to the inputs of one or several documents."""
    starts, size = inputs["document_starts"], len(inputs["token_starts"])
    lengths = run_lengths(starts, size)
    documents = np.arange(len(starts)).repeat(lengths)
    places = np.arange(size)
    steps = np.multiply.outer(sizes.dilations, (-1, 0, 1))
    # A convolution repeats the document's first and last sentences past its ends.
    neighbours = np.minimum(
        np.maximum(places[:, None] + steps[:, None], starts.take(documents)[:, None]),
        (starts + lengths - 1).take(documents)[:, None],
    )
    return inputs | {
        "term_rows": places_in(vocabulary, inputs["term_keys"]),
        "heading_rows": places_in(vocabulary, inputs["heading_keys"]),
        "heading_shares": run_lengths(inputs["heading_starts"], len(inputs["heading_keys"])).astype(
            np.float32
        )[:, None]
        ** -0.5,
        "neighbours": neighbours.reshape(len(steps), -1),
        "places": places,
        "documents": documents,
        "document_shares": (1 / lengths).astype(np.float32)[:, None],
    }


def forward(weights: Mapping[str, Tensor], inputs: Mapping[str, Tensor], ops: Backend) -> Logits:
    """Go from terms up to sentences in their context, and back down to terms and pairs."""

    def linear(name: str, values: Tensor) -> Tensor:
        outputs = values @ weights[f"{name}.weight"]
        outputs += weights[f"{name}.bias"]
        return outputs

    def dense(name: str, *parts: Tensor) -> Tensor:
        return ops.relu(linear(name, ops.join(parts) if len(parts) > 1 else parts[0]))

    embedded = ops.take(weights["embedding"], inputs["term_rows"])
    terms = dense("term.1", dense("term.0", inputs["term_features"], embedded))

    tokens, token_starts = inputs["tokens"], inputs["token_starts"]
    headings = ops.pool(weights["embedding"], inputs["heading_rows"], inputs["heading_starts"])
    sentences = dense(
        "sentence",
        ops.pool(terms, tokens, token_starts) * inputs["token_shares"],
        ops.take(embedded, ops.take(tokens, token_starts)),
        ops.take(headings * inputs["heading_shares"], inputs["sections"]),
        inputs["sentence_features"],
    )
    for depth, neighbours in enumerate(inputs["neighbours"]):
        window = ops.take(sentences, neighbours).reshape(len(sentences), -1)
        sentences = sentences + dense(f"context.{depth}", window)
    means = ops.pool(sentences, inputs["places"], inputs["document_starts"])
    documents = linear("document", means * inputs["document_shares"])
    sentences = ops.relu(linear("mixed", sentences) + ops.take(documents, inputs["documents"]))
    salience = linear("salience", sentences)

    chance = ops.sigmoid(salience)
    messages = ops.join([chance, ops.sigmoid(linear("message", sentences)) * chance])
    received = ops.pool(messages, inputs["term_holders"], inputs["term_holder_starts"])
    terms = dense("informed", terms, ops.log1p(4 * received))

    pair_chance = ops.pool(chance, inputs["pair_holders"], inputs["pair_holder_starts"])
    pairs = linear("pair", ops.join([inputs["pair_features"], ops.log1p(4 * pair_chance)]))
    pairs += ops.take(linear("pair_left", terms), inputs["pair_lefts"])
    pairs += ops.take(linear("pair_right", terms), inputs["pair_rights"])
    return Logits(
        salience[:, 0], linear("term_heads", terms), linear("pair_head", ops.relu(pairs))[:, 0]
    )
