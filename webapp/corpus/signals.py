from django.dispatch import Signal

caught_up = Signal()
"""Sent when the last waiting article has become searchable."""

was_read = Signal()
"""Sent with `articles`, their ids, inside the transaction that stores their readings."""

will_be_removed = Signal()
"""Sent with `articles`, their ids, inside the transaction that deletes them."""
