"""Feeds, followed subjects and pasted pages."""
