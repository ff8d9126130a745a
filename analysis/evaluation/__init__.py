"""Measures the models as they are served, beside whichever peers are installed (the `peers` extra)."""
