"""Requests to other sites: bounded, polite, and never into a private network."""
