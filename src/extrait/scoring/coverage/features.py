"""What the network is told of a document. A model's config picks features by these names.

A name keeps its meaning for good, since stored models rely on it: to change a feature, add one.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extrait.arrays import Arrays, FloatArray, IntArray, places_in
from extrait.text.analysis import Analysis
from extrait.text.terms import is_number, is_stop_word, relative_length

Columns = dict[str, NDArray[Any] | float]

# Lengths enter as logarithms; these bring them near the range of the other features.
_LOG_SCALE = 0.25
_NEAR_SENTENCES = 3


def describe(analysis: Analysis, features: Mapping[str, Sequence[str]]) -> Arrays:
    """Return the network's inputs for one document, with the named features in that order."""
    terms, pairs = analysis.terms, analysis.pairs
    heading_keys, heading_starts, sections = _headings(analysis)
    lefts = terms.items.take(pairs.firsts)
    rights = analysis.next_terms.take(pairs.firsts)
    # The last token of a sentence has no pair. Any term will do there: its output is dropped.
    np.minimum(rights, len(terms.keys) - 1, out=rights)
    pair_sentences = analysis.sentences.take(pairs.firsts)
    return {
        "term_keys": terms.keys,
        "term_features": _table(
            _term_columns(analysis, heading_keys), features["term"], len(terms.keys)
        ),
        "term_holders": terms.holders,
        "term_holder_starts": terms.holder_starts,
        "tokens": terms.items,
        "token_starts": analysis.bounds[:-1],
        "token_shares": (1 / analysis.term_counts).astype(np.float32)[:, None],
        "heading_keys": heading_keys,
        "heading_starts": heading_starts,
        "sections": sections,
        "sentence_features": _table(
            _sentence_columns(analysis, sections), features["sentence"], analysis.size
        ),
        "pair_lefts": lefts,
        "pair_rights": rights,
        "pair_sentences": pair_sentences,
        "pair_holders": pairs.holders,
        "pair_holder_starts": pairs.holder_starts,
        "pair_features": _table(
            _pair_columns(analysis, lefts, rights), features["pair"], len(pairs.keys)
        ),
        "document_starts": np.zeros(1, np.int64),
    }


def _table(columns: Columns, names: Sequence[str], rows: int) -> FloatArray:
    table = np.empty((len(names), rows), np.float32)
    for row, name in enumerate(names):
        table[row] = columns[name]
    return table.T


def _headings(analysis: Analysis) -> tuple[IntArray, IntArray, IntArray]:
    """Return the terms of all headings, where each heading's start, and each sentence's heading.

    Heading 0 stands for none. Each heading opens with the key 0, so that none is empty.
    """
    headings = analysis.document.headings
    if not headings:
        return np.zeros(1, np.int64), np.zeros(1, np.int64), np.zeros(analysis.size, np.int64)
    spans = np.array([(0, 0), *(heading[:2] for heading in headings)])
    places, counts = analysis.words_within(spans)
    starts = counts.cumsum() - counts
    keys = np.insert(analysis.keys.take(places), starts, 0)
    sections = spans[1:, 1].searchsorted(analysis.spans[:, 0], "right")
    return keys, starts + np.arange(len(starts)), sections


def _term_columns(analysis: Analysis, heading_keys: IntArray) -> Columns:
    terms, size, tokens = analysis.terms, analysis.size, len(analysis.places)
    holding = terms.sentence_frequencies()
    first = terms.holders.take(terms.holder_starts)
    last = terms.holders.take(terms.holder_starts + holding - 1)
    mid_sentence_capitals = analysis.capitalised.copy()
    mid_sentence_capitals[analysis.bounds[:-1]] = False
    log_count = np.log(terms.counts)
    in_headings = np.zeros(len(terms.keys) + 1)
    in_headings[places_in(terms.keys, heading_keys)] = 1
    return {
        "log_count": log_count * 0.5,
        "once": terms.counts == 1,
        "log_sentences": np.log(holding) * 0.5,
        "sentence_share": np.sqrt(holding / size),
        "log_first_sentence": np.log1p(first) * _LOG_SCALE,
        "in_first_sentence": first == 0,
        "first_position": first / size,
        "last_position": last / size,
        "mean_position": np.bincount(terms.items, analysis.sentences) / (terms.counts * size),
        "log_last_to_end": np.log(size - last) * _LOG_SCALE,
        "length": relative_length(terms.keys),
        "capitalised": np.bincount(terms.items, mid_sentence_capitals) / terms.counts,
        "number": is_number(terms.keys),
        "stop_word": is_stop_word(terms.keys),
        "in_heading": in_headings[1:],
        "log_document_length": np.log(tokens) * 0.5 - 3.5,
    }


def _sentence_columns(analysis: Analysis, sections: IntArray) -> Columns:
    size, shapes = analysis.size, analysis.shapes
    places = np.arange(size)
    block_starts = np.array([block.start for block in analysis.document.blocks])
    in_paragraph, paragraph_left = _places_in_runs(
        block_starts.searchsorted(analysis.spans[:, 0], "right")
    )
    in_section = _places_in_runs(sections)[0]
    return {
        "position": places / size,
        "log_position": np.log1p(places) * _LOG_SCALE,
        "log_to_end": np.log(size - places) * _LOG_SCALE,
        "first": places == 0,
        "log_length": np.log(analysis.term_counts) - 3,
        "log_document_length": np.log(size) * 0.5 - 2,
        "quotes": shapes.quotes > 0,
        "closed": shapes.closed,
        "question": np.array([mark in "?？؟" for mark in shapes.last_marks]),
        "letter_share": shapes.letter_shares * 4 - 3,
        "opens_paragraph": (in_paragraph == 0) & (paragraph_left > 0),
        "closes_paragraph": (in_paragraph > 0) & (paragraph_left == 0),
        "opens_section": (sections > 0) / (1 + in_section),
        **_similarities(analysis),
    }


def _places_in_runs(labels: IntArray) -> tuple[IntArray, IntArray]:
    """Return how many of the same sorted label come before each place, and how many after."""
    places = np.arange(len(labels))
    return places - labels.searchsorted(labels), labels.searchsorted(labels, "right") - places - 1


def _similarities(analysis: Analysis) -> Columns:
    """Return tf-idf cosines between sentences, summed through their terms to stay linear."""
    terms, size = analysis.terms, analysis.size
    holding = terms.sentence_frequencies()
    rows = terms.holders
    weights = np.sqrt(terms.holder_counts) * np.log((size + 1) / holding).repeat(holding)
    weights /= np.sqrt(np.bincount(rows, weights * weights)).take(rows)
    # Entries run term by term and then in document order, so a running sum within a term is
    # that term's weight in all earlier sentences.
    running = weights.cumsum() - weights
    earlier = running - running.take(terms.holder_starts).repeat(holding)
    totals = np.add.reduceat(weights, terms.holder_starts)
    later = totals.repeat(holding) - earlier - weights
    in_first = weights.take(terms.holder_starts) * (rows.take(terms.holder_starts) == 0)
    near = np.zeros(len(rows))
    near[1:] = weights[:-1] * (rows[1:] - rows[:-1] <= _NEAR_SENTENCES)
    near[terms.holder_starts] = 0

    def summed(others: FloatArray) -> FloatArray:
        return np.abs(np.bincount(rows, weights * others)).astype(np.float64)

    to_earlier, to_later, places = summed(earlier), summed(later), np.arange(size)
    to_others = to_earlier + to_later
    return {
        "centrality": to_others / (to_others.mean() + 0.01) - 1,
        "similarity_to_earlier": np.sqrt(to_earlier / (places + 1)) * 4,
        "similarity_to_later": np.sqrt(to_later / (size - places)) * 4,
        "similarity_to_first": np.sqrt(summed(in_first.repeat(holding))),
        "similarity_to_previous": np.sqrt(summed(near)),
        "new_terms": np.bincount(rows.take(terms.holder_starts), minlength=size)
        / analysis.term_counts,
    }


def _pair_columns(analysis: Analysis, lefts: IntArray, rights: IntArray) -> Columns:
    counts, term_counts = analysis.pairs.counts, analysis.terms.counts
    return {
        "log_count": np.log(counts),
        "once": counts == 1,
        "share_of_left": counts / term_counts.take(lefts),
        "share_of_right": counts / term_counts.take(rights),
    }
