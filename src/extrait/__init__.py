"""Extractive summaries: the sentences that matter, word for word."""
