"""Concepts, predictions, the fitted lexicon and comparisons."""
