"""The coverage network's examples: made one by one, then joined into a batch and partly hidden."""

from collections.abc import Mapping, Sequence

import numpy as np

from extrait.arrays import Arrays
from extrait.document import Document
from extrait.metrics.oracle import Overlap
from extrait.scoring.coverage.features import describe
from extrait.text.analysis import Analysis
from extrait.text.characters import count_words
from extrait.training.labels import LABELS
from extrait.training.recipe import Settings

# For each array of indices, an array as long as what they count.
_COUNTED_BY = {
    "first_terms": "term_keys",
    "pair_lefts": "term_keys",
    "pair_rights": "term_keys",
    "term_holders": "token_starts",
    "pair_holders": "token_starts",
    "document_starts": "token_starts",
    "term_documents": "document_starts",
    "token_pairs": "pair_lefts",
    "token_starts": "token_pairs",
    "term_holder_starts": "term_holders",
    "pair_holder_starts": "pair_holders",
    "heading_starts": "heading_keys",
    "sections": "heading_starts",
}
# Users ask for about the length that they need, not for that of a reference. In its logarithm.
_LENGTH_NOISE = 0.25
_CAPITALS = ("capitalised",)
_LAYOUT = ("in_heading", "in_title", "opens_paragraph", "closes_paragraph", "opens_section")


def prepare(
    features: Mapping[str, Sequence[str]], settings: Settings, document: Document, reference: str
) -> Arrays:
    analysis = Analysis([document])
    tokens = analysis.tokens
    overlap = Overlap.of(tokens, reference, document.language)
    labels = LABELS[settings["objective"]](analysis, overlap, settings)
    analysis.summary_words = [count_words(reference)]
    inputs = describe(analysis, features)
    return (
        inputs
        | {name: inputs[name].astype(np.int32) for name in _COUNTED_BY}
        | {
            "sentence_labels": labels.astype(np.float32),
            "term_matches": overlap.terms.astype(np.float32),
            "pair_labels": overlap.pairs > 0,
            "length": np.array([len(tokens.keys)]),
            "reference_length": np.array([overlap.length], np.float32),
        }
    )


def collate(examples: Sequence[Arrays]) -> Arrays:
    batch = {name: np.concatenate([each[name] for each in examples]) for name in examples[0]}
    for name, counted in _COUNTED_BY.items():
        before = np.cumsum([0, *(len(each[counted]) for each in examples[:-1])])
        batch[name] = batch[name] + before.repeat([len(each[name]) for each in examples])
    return batch


def hide(
    example: Arrays,
    features: Mapping[str, Sequence[str]],
    dropout: Mapping[str, float],
    random: np.random.Generator,
) -> Arrays:
    """Return an example as it would be with unknown words, no capitals or no layout."""
    changed = dict(example)
    unknown = 1.0 if random.random() < dropout["vocabulary"] else dropout["term"]
    for name in ("term_keys", "heading_keys"):
        changed[name] = example[name] * (random.random(len(example[name])) >= unknown)
    changed["summary_lengths"] = example["summary_lengths"] + random.normal(0, _LENGTH_NOISE)
    hidden: tuple[str, ...] = _CAPITALS if random.random() < dropout["capitals"] else ()
    if random.random() < dropout["layout"]:
        hidden += _LAYOUT
        changed["sections"] = np.zeros_like(example["sections"])
    for kind in ("term", "sentence") if hidden else ():
        kept = np.array([name not in hidden for name in features[kind]])
        changed[f"{kind}_features"] = example[f"{kind}_features"] * kept
    return changed
