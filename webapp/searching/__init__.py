"""A reader's selection, its matches and its facets."""
