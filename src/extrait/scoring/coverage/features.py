"""What the network is told of documents. A model's config picks features by these names.

A name keeps its meaning for good, since stored models rely on it: to change a feature, add one.
Like features are computed as rows of one array, since NumPy's cost for each call is most of the
time spent on a short document.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from extrait.arrays import Arrays, BoolArray, FloatArray, IntArray, bounds_of, places_in
from extrait.text import characters
from extrait.text.analysis import Analysis
from extrait.text.terms import KEY_BITS, is_number, is_stop_word, relative_length
from extrait.text.tokens import Tokens

Columns = dict[str, NDArray[Any]]

# Counts enter as logarithms; this brings them near the range of the other features.
_LOG_SCALE = 0.35
_USUAL_DOCUMENT_TOKENS, _USUAL_DOCUMENT_SENTENCES, _USUAL_SENTENCE_TOKENS = 1000, 50, 20
# The lengths of the references that there are to learn from, in words.
_SHORTEST_SUMMARY, _USUAL_SUMMARY, _LONGEST_SUMMARY = 15, 75, 1200
_MARKS = {
    "quote": characters.QUOTE,
    "closer": characters.CLOSER,
    "stop": characters.END_MARK,
    "question": characters.QUESTION_MARK,
    "pause": characters.PAUSE,
    "bracket": characters.BRACKET,
    "unit": characters.UNIT,
    "relation": characters.RELATION,
    "hyphen": characters.HYPHEN,
}
_MARK_BITS = np.array(list(_MARKS.values()), np.uint16)[:, None]
_FOLLOWED_BY, _PRECEDED_BY, _HOLDS = (
    [f"{place}_{name}" for name in _MARKS] for place in ("followed_by", "preceded_by", "holds")
)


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
    title_terms: IntArray
    """Those of them that come before the document's first sentence."""


def describe(analysis: Analysis, features: Mapping[str, Sequence[str]]) -> Arrays:
    """Return the network's inputs, with the named features in that order."""
    tokens = analysis.tokens
    terms, pairs, headings = tokens.terms, tokens.pairs, _headings(analysis)
    starts = tokens.document_bounds[:-1]
    positions = _Positions(
        _floats(np.arange(tokens.size) - starts.take(tokens.documents)),
        _floats(tokens.document_sizes).take(tokens.documents),
    )
    lefts, rights = terms.items.take(pairs.firsts), tokens.next_terms.take(pairs.firsts)
    # The last token of a sentence makes no pair that could be in a summary. It goes with itself.
    is_pair = rights < len(terms.keys)
    rights = np.where(is_pair, rights, lefts)
    documents = terms.keys >> KEY_BITS
    term_columns = _term_columns(analysis, positions, headings, documents)
    sentence_columns = _sentence_columns(analysis, positions, headings.sections)
    return {
        "term_keys": terms.keys & (1 << KEY_BITS) - 1,
        "term_features": _table(term_columns, features["term"]),
        "term_documents": documents,
        "term_holders": terms.holders,
        "term_holder_starts": terms.holder_starts,
        "pair_lefts": lefts,
        "pair_rights": rights,
        "is_pair": is_pair,
        "pair_features": _table(_pair_columns(tokens, lefts, rights, is_pair), features["pair"]),
        "pair_holders": pairs.holders,
        "pair_holder_starts": pairs.holder_starts,
        "token_pairs": pairs.items,
        "token_starts": tokens.bounds[:-1],
        "first_terms": terms.items.take(tokens.bounds[:-1]),
        "heading_keys": headings.keys,
        "heading_starts": headings.starts,
        "sections": headings.sections,
        "sentence_features": _table(sentence_columns, features["sentence"]),
        "document_starts": starts,
        "summary_lengths": _summary_lengths(analysis.summary_words),
    }


def _summary_lengths(words: Sequence[float]) -> FloatArray:
    """Return the input that says how long each document's summary is to be."""
    known = [
        [min(max(each, _SHORTEST_SUMMARY), _LONGEST_SUMMARY) / _USUAL_SUMMARY] for each in words
    ]
    lengths: FloatArray = np.log(np.array(known, np.float32))
    return lengths


def _floats(values: NDArray[Any] | Sequence[NDArray[Any]]) -> FloatArray:
    return np.array(values, np.float32)


def _table(columns: Columns, names: Sequence[str]) -> FloatArray:
    return _floats([columns[name] for name in names]).T


def _logs(counts: Columns) -> Columns:
    return dict(zip(counts, np.log(_floats(list(counts.values()))) * _LOG_SCALE, strict=True))


def _marks(names: Sequence[str], classes: IntArray) -> Columns:
    return dict(zip(names, (classes & _MARK_BITS).astype(np.bool_), strict=True))


def _headings(analysis: Analysis) -> _Headings:
    tokens = analysis.tokens
    headings = [[block[:2] for block in document.headings] for document in analysis.documents]
    if not any(headings):
        none = np.zeros(1, np.int64)
        return _Headings(none, none, np.zeros(tokens.size, np.int64), none, none)
    spans, counts = analysis.joined(headings)
    keys, lengths = analysis.keys_within(spans)
    documents = np.arange(len(counts)).repeat(counts)
    sections = spans[:, 1].searchsorted(analysis.spans[:, 0], "right")
    sections *= documents.take(sections - 1) == tokens.documents
    is_title = spans[:, 0] < analysis.spans[:, 0].take(tokens.document_bounds.take(documents))
    terms = places_in(tokens.terms.keys, documents.repeat(lengths) << KEY_BITS | keys)
    opened = np.zeros(len(keys) + len(spans) + 1, np.int64)
    opened[np.arange(len(keys)) + np.arange(2, len(spans) + 2).repeat(lengths)] = keys
    starts = np.concatenate([[0], bounds_of(lengths + 1)[:-1] + 1])
    return _Headings(opened, starts, sections, terms, terms * is_title.repeat(lengths))


def _term_columns(
    analysis: Analysis, positions: _Positions, headings: _Headings, documents: IntArray
) -> Columns:
    tokens = analysis.tokens
    terms, places = tokens.terms, positions.places
    counts, holding = _floats(terms.counts), terms.sentence_frequencies
    first_holders = terms.holders.take(terms.holder_starts)
    first, size = places.take(first_holders), positions.sizes.take(first_holders)
    last = places.take(terms.holders.take(terms.holder_starts + holding - 1))
    mean = np.bincount(terms.items, places.repeat(tokens.lengths)) / counts
    first_share, last_share, mean_share, sentence_share = (
        _floats([first, last, mean, holding]) / size
    )
    words_before = terms.firsts - tokens.bounds.take(first_holders)
    capitals = analysis.token_classes & characters.UPPER
    capitals[tokens.bounds[:-1]] = 0
    in_heading, in_title = np.zeros((2, len(counts) + 1), np.float32)
    in_heading[headings.terms] = 1
    in_title[headings.title_terms] = 1
    lengths = np.add.reduceat(tokens.lengths, tokens.document_bounds[:-1]) / _USUAL_DOCUMENT_TOKENS
    # What lies between a word and the next, within a sentence.
    gaps = analysis.characters.word_classes().take(analysis.token_words)
    gaps[tokens.bounds[1:] - 1] = 0
    logs = {
        "log_count": counts,
        "log_sentences": holding,
        "log_first_sentence": first + 1,
        "log_last_to_end": size - last,
        "log_words_before": words_before + 1,
        "log_document_length": lengths.take(documents),
    }
    return {
        **_logs(logs),
        **_marks(_FOLLOWED_BY, gaps.take(terms.firsts)),
        **_marks(_PRECEDED_BY, gaps.take(terms.firsts - 1)),
        "once": counts == 1,
        "sentence_share": np.sqrt(sentence_share),
        "in_first_sentence": first == 0,
        "first_position": first_share,
        "last_position": last_share,
        "mean_position": mean_share,
        "place_in_sentence": words_before / tokens.lengths.take(first_holders),
        "length": relative_length(terms.keys),
        "capitalised": np.bincount(terms.items.take(capitals.nonzero()[0]), None, len(counts))
        / counts,
        "number": is_number(terms.keys),
        "stop_word": is_stop_word(terms.keys),
        "in_heading": in_heading[1:],
        "in_title": in_title[1:],
    }


def _sentence_columns(analysis: Analysis, positions: _Positions, sections: IntArray) -> Columns:
    (places, sizes), tokens, spans = positions, analysis.tokens, analysis.spans
    paragraphs = analysis.block_starts().searchsorted(spans[:, 0], "right")
    opens = np.empty(len(places) + 1, np.bool_)
    opens[0] = opens[-1] = True
    np.not_equal(paragraphs[1:], paragraphs[:-1], out=opens[1:-1])
    # Section 0 comes back at the start of each document, so the sections are not sorted.
    running = np.maximum.accumulate(sections)
    in_section = np.arange(1, len(places) + 1) - running.searchsorted(running)
    new_terms = np.bincount(tokens.sentences.take(tokens.terms.firsts), None, len(places))
    logs = {
        "log_position": places + 1,
        "log_to_end": sizes - places,
        "log_length": tokens.lengths / _USUAL_SENTENCE_TOKENS,
        "log_document_length": sizes / _USUAL_DOCUMENT_SENTENCES,
    }
    return {
        **_logs(logs),
        **_marks(_HOLDS, np.bitwise_or.reduceat(analysis.characters.classes, spans.ravel())[::2]),
        "position": places / sizes,
        "first": places == 0,
        "opens_paragraph": opens[:-1] > opens[1:],
        "closes_paragraph": opens[:-1] < opens[1:],
        "opens_section": (sections > 0) / in_section,
        "new_terms": new_terms / tokens.lengths,
    }


def _pair_columns(tokens: Tokens, lefts: IntArray, rights: IntArray, is_pair: BoolArray) -> Columns:
    counts, term_counts = _floats(tokens.pairs.counts), _floats(tokens.terms.counts)
    return {
        "log_count": np.log(counts),
        "once": counts == 1,
        "share_of_left": counts / term_counts.take(lefts),
        "share_of_right": counts / term_counts.take(rights),
        "ends_sentence": ~is_pair,
    }
