"""The bundled model's architecture.

A small network predicts which terms and pairs of terms the summary will hold, and a sentence
gains what it would add of them.
"""
