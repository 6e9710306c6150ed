"""What the network is told of documents. A model's config picks features by these names.

A name keeps its meaning for good, since stored models rely on it: to change a feature, add one.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from extrait.arrays import Arrays, FloatArray, IntArray, places_in
from extrait.text.analysis import Analysis
from extrait.text.characters import END_MARK, QUESTION_MARK, UPPER
from extrait.text.terms import KEY_BITS, is_number, is_stop_word, relative_length
from extrait.text.tokens import Tokens

Columns = dict[str, NDArray[Any]]

# Lengths enter as logarithms; this brings them near the range of the other features.
_LOG_SCALE = 0.25
_NEAR_SENTENCES = 3


class _Positions(NamedTuple):
    """For each sentence: how many come before it in its document, and how many that has."""

    places: FloatArray
    sizes: FloatArray


class _Headings(NamedTuple):
    """Heading 0 stands for none. Each heading opens with the key 0, so that none is empty."""

    keys: IntArray
    starts: IntArray
    """Where each heading starts in `keys`."""
    sections: IntArray
    """Each sentence's heading."""
    terms: IntArray
    """The terms that are in a heading of their document, from 1; zeros are to be ignored."""


def describe(analysis: Analysis, features: Mapping[str, Sequence[str]]) -> Arrays:
    """Return the network's inputs, with the named features in that order."""
    tokens = analysis.tokens
    terms, pairs, headings = tokens.terms, tokens.pairs, _headings(analysis)
    firsts = tokens.document_bounds.take(tokens.documents)
    positions = _Positions(
        _floats(np.arange(tokens.size) - firsts),
        _floats(tokens.document_bounds.take(tokens.documents + 1) - firsts),
    )
    lefts = terms.items.take(pairs.firsts)
    # The last token of a sentence has no pair. Any term will do there: its output is dropped.
    rights = terms.items.take(pairs.firsts + 1, mode="clip")
    return {
        "term_keys": terms.keys & (1 << KEY_BITS) - 1,
        "term_features": _table(_term_columns(analysis, positions, headings), features["term"]),
        "term_holders": terms.holders,
        "term_holder_starts": terms.holder_starts,
        "tokens": terms.items,
        "token_starts": tokens.bounds[:-1],
        "token_shares": 1 / _floats(tokens.lengths)[:, None],
        "heading_keys": headings.keys,
        "heading_starts": headings.starts,
        "sections": headings.sections,
        "sentence_features": _table(
            _sentence_columns(analysis, positions, headings.sections), features["sentence"]
        ),
        "pair_lefts": lefts,
        "pair_rights": rights,
        "pair_holders": pairs.holders,
        "pair_holder_starts": pairs.holder_starts,
        "pair_features": _table(_pair_columns(tokens, lefts, rights), features["pair"]),
        "document_starts": tokens.document_bounds[:-1],
    }


def _floats(values: NDArray[Any]) -> FloatArray:
    return values.astype(np.float32)


def _table(columns: Columns, names: Sequence[str]) -> FloatArray:
    return np.stack([columns[name] for name in names], dtype=np.float32).T


def _headings(analysis: Analysis) -> _Headings:
    tokens, none = analysis.tokens, np.zeros(1, np.int64)
    spans, counts = analysis.joined(
        [[heading[:2] for heading in document.headings] for document in analysis.documents]
    )
    if not len(spans):
        return _Headings(none, none, np.zeros(tokens.size, np.int64), none)
    keys, lengths = analysis.keys_within(spans)
    documents = np.arange(len(counts)).repeat(counts)
    sections = spans[:, 1].searchsorted(analysis.spans[:, 0], "right")
    sections *= documents.take(sections - 1) == tokens.documents
    starts = np.append(0, lengths.cumsum() - lengths)
    return _Headings(
        np.insert(keys, starts, 0),
        starts + np.arange(len(starts)),
        sections,
        places_in(tokens.terms.keys, documents.repeat(lengths) << KEY_BITS | keys),
    )


def _term_columns(analysis: Analysis, positions: _Positions, headings: _Headings) -> Columns:
    tokens = analysis.tokens
    terms, places = tokens.terms, positions.places
    counts, holding = _floats(terms.counts), _floats(terms.sentence_frequencies)
    first_holders = terms.holders.take(terms.holder_starts)
    first, size = places.take(first_holders), positions.sizes.take(first_holders)
    last = places.take(terms.holders.take(terms.holder_starts + terms.sentence_frequencies - 1))
    capitals = analysis.token_classes & UPPER > 0
    capitals[tokens.bounds[:-1]] = False
    in_heading = np.zeros(len(counts) + 1, np.float32)
    in_heading[headings.terms] = 1
    document_lengths = np.diff(tokens.bounds.take(tokens.document_bounds))
    return {
        "log_count": np.log(counts) * 0.5,
        "once": counts == 1,
        "log_sentences": np.log(holding) * 0.5,
        "sentence_share": np.sqrt(holding / size),
        "log_first_sentence": np.log(first + 1) * _LOG_SCALE,
        "in_first_sentence": first == 0,
        "first_position": first / size,
        "last_position": last / size,
        "mean_position": np.bincount(terms.items, places.take(tokens.sentences)) / (counts * size),
        "log_last_to_end": np.log(size - last) * _LOG_SCALE,
        "length": relative_length(terms.keys),
        "capitalised": _floats(np.bincount(terms.items[capitals], minlength=len(counts))) / counts,
        "number": is_number(terms.keys),
        "stop_word": is_stop_word(terms.keys),
        "in_heading": in_heading[1:],
        "log_document_length": (np.log(document_lengths) * 0.5 - 3.5).take(terms.keys >> KEY_BITS),
    }


def _sentence_columns(analysis: Analysis, positions: _Positions, sections: IntArray) -> Columns:
    (places, sizes), shapes = positions, analysis.shapes
    blocks = analysis.joined(
        [[block[:2] for block in document.blocks] for document in analysis.documents]
    )[0]
    paragraphs = blocks[:, 0].searchsorted(analysis.spans[:, 0], "right")
    opens = np.diff(paragraphs, prepend=-1, append=-1) != 0
    # Section 0 comes back at the start of each document, so the sections are not sorted.
    running, order = np.maximum.accumulate(sections), np.arange(len(places))
    return {
        "position": places / sizes,
        "log_position": np.log(places + 1) * _LOG_SCALE,
        "log_to_end": np.log(sizes - places) * _LOG_SCALE,
        "first": places == 0,
        "log_length": np.log(analysis.tokens.lengths) - 3,
        "log_document_length": np.log(sizes) * 0.5 - 2,
        "quotes": shapes.quotes > 0,
        "closed": shapes.last_marks & END_MARK > 0,
        "question": shapes.last_marks & QUESTION_MARK > 0,
        "letter_share": shapes.letter_shares * 4 - 3,
        "opens_paragraph": opens[:-1] & ~opens[1:],
        "closes_paragraph": ~opens[:-1] & opens[1:],
        "opens_section": (sections > 0) / (1 + order - running.searchsorted(running)),
        **_similarities(analysis.tokens, positions),
    }


def _similarities(tokens: Tokens, positions: _Positions) -> Columns:
    """Return tf-idf cosines between sentences, summed through their terms to stay linear."""
    terms, (places, sizes) = tokens.terms, positions
    rows, starts, holding = terms.holders, terms.holder_starts, terms.sentence_frequencies
    first_holders = rows.take(starts)
    idf = np.log((sizes.take(first_holders) + 1) / _floats(holding))
    weights = (np.sqrt(_floats(terms.holder_counts)) * idf.repeat(holding)).astype(np.float64)
    weights *= (np.bincount(rows, weights * weights) ** -0.5).take(rows)
    # Entries run term by term and then in document order, so a running sum within a term is
    # that term's weight in all earlier sentences.
    running = np.append(0, weights.cumsum())
    earlier = running[:-1] - running.take(starts).repeat(holding)
    later = running.take(starts + holding).repeat(holding) - running[1:]
    in_first = weights.take(starts) * (places.take(first_holders) == 0)
    near = np.append(0, weights[:-1] * (rows[1:] - rows[:-1] <= _NEAR_SENTENCES))
    near[starts] = 0

    def summed(others: FloatArray) -> FloatArray:
        return np.bincount(rows, weights * others).astype(np.float64, copy=False)

    to_earlier, to_later = summed(earlier), summed(later)
    to_others = to_earlier + to_later
    return {
        "centrality": to_others / (tokens.document_means(to_others) + 0.01) - 1,
        "similarity_to_earlier": np.sqrt(to_earlier / (places + 1)) * 4,
        "similarity_to_later": np.sqrt(to_later / (sizes - places)) * 4,
        "similarity_to_first": np.sqrt(summed(in_first.repeat(holding))),
        "similarity_to_previous": np.sqrt(summed(near)),
        "new_terms": np.bincount(first_holders, minlength=tokens.size) / tokens.lengths,
    }


def _pair_columns(tokens: Tokens, lefts: IntArray, rights: IntArray) -> Columns:
    counts, term_counts = _floats(tokens.pairs.counts), _floats(tokens.terms.counts)
    return {
        "log_count": np.log(counts),
        "once": counts == 1,
        "share_of_left": counts / term_counts.take(lefts),
        "share_of_right": counts / term_counts.take(rights),
    }
