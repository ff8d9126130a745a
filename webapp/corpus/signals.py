from django.dispatch import Signal

caught_up = Signal()
"""Sent when the last waiting article has become searchable."""
