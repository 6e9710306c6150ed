"""Telling prose from the rest by its words, whatever the format."""
