"""Scorers: what each sentence of a document would add to its summary."""
