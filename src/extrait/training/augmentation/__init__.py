"""Augmenting a corpus: copies of its documents with other adjectives and adverbs.

Laifa, Gautier and Cruz, section 3.4.
"""
