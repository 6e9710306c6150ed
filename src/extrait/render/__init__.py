"""Summaries and scores as text, JSON, Markdown and HTML."""
