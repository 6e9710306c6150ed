"""Torch modules: sentence encoders and extractors, which combine freely."""
