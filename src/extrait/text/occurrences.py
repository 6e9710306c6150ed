"""Where each distinct term, or pair of terms, occurs in a document's sentences."""

from dataclasses import dataclass

import numpy as np

from extrait.arrays import FloatArray, IntArray, sort_order


@dataclass(frozen=True)
class SentenceTerms:
    """A sparse matrix with a row a sentence and a column a term."""

    rows: IntArray
    columns: IntArray
    values: FloatArray
    shape: tuple[int, int]

    def with_values(self, values: FloatArray) -> "SentenceTerms":
        return SentenceTerms(self.rows, self.columns, values, self.shape)

    def dot(self, by_term: FloatArray) -> FloatArray:
        """(terms,) → (sentences,)"""
        return self.row_sums(self.values * by_term.take(self.columns))

    def transposed_dot(self, by_sentence: FloatArray) -> FloatArray:
        """(sentences,) → (terms,)"""
        return self.column_sums(self.values * by_sentence.take(self.rows))

    def gram_dot(self, by_sentence: FloatArray) -> FloatArray:
        """Multiply by the matrix of all products of two rows, without forming it."""
        return self.dot(self.transposed_dot(by_sentence))

    def row_sums(self, values: FloatArray) -> FloatArray:
        return np.bincount(self.rows, values, self.shape[0]).astype(np.float64, copy=False)

    def column_sums(self, values: FloatArray) -> FloatArray:
        return np.bincount(self.columns, values, self.shape[1]).astype(np.float64, copy=False)

    def unit_rows(self) -> "SentenceTerms":
        """Scale each row to unit length. An empty row stays empty."""
        norms = np.sqrt(self.row_sums(self.values**2))
        return self.with_values(self.values / np.maximum(norms, 1e-12).take(self.rows))


@dataclass(frozen=True)
class Occurrences:
    """The distinct items among N tokens. Items are numbered in the order of their keys."""

    keys: IntArray
    """(items,)"""
    counts: IntArray
    """(items,) how often each occurs."""
    firsts: IntArray
    """(items,) the token at which each first occurs."""
    items: IntArray
    """(N,) the item at each token."""
    repeats: IntArray
    """(N,) how often the token's item has already occurred in its sentence."""
    holders: IntArray
    """(entries,) the sentences that hold each item, item by item and then in order."""
    holder_starts: IntArray
    """(items,) where each item's sentences start in `holders`."""
    sentence_frequencies: IntArray
    """(items,) how many sentences hold each."""
    holder_counts: IntArray
    """(entries,) how often the sentence holds the item."""

    @classmethod
    def of(cls, keys: IntArray, sentences: IntArray) -> "Occurrences":
        """Index tokens, given each one's key and sentence."""
        size = len(keys)
        order, sorted_keys = sort_order(keys)
        sorted_sentences = sentences.take(order)
        # Both have one place more, for where the last run ends.
        opens = np.empty((2, size + 1), np.bool_)
        opens[:, ::size] = True
        new_item, new_entry = opens[0], opens[1]
        np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=new_item[1:-1])
        np.not_equal(sorted_sentences[1:], sorted_sentences[:-1], out=new_entry[1:-1])
        new_entry |= new_item
        item_bounds, entry_bounds = new_item.nonzero()[0], new_entry.nonzero()[0]
        holder_bounds = new_item.take(entry_bounds).nonzero()[0]
        item_starts, entry_starts = item_bounds[:-1], entry_bounds[:-1]
        counts, holder_counts = item_bounds[1:] - item_starts, entry_bounds[1:] - entry_starts
        items, repeats = np.empty(size, np.int64), np.empty(size, np.int64)
        items[order] = np.arange(len(counts)).repeat(counts)
        repeats[order] = np.arange(size) - entry_starts.repeat(holder_counts)
        return cls(
            keys=sorted_keys.take(item_starts),
            counts=counts,
            firsts=order.take(item_starts),
            items=items,
            repeats=repeats,
            holders=sorted_sentences.take(entry_starts),
            holder_starts=holder_bounds[:-1],
            sentence_frequencies=holder_bounds[1:] - holder_bounds[:-1],
            holder_counts=holder_counts,
        )
