"""Which collections a reader is looking at."""

from webapp.corpus.models import Collection
from webapp.errors import Refusal


def collections_in_scope(name: str = "") -> list[Collection]:
    """The named one; otherwise all, without the sample once a real collection exists."""
    collections = list(Collection.objects.all())
    if not name:
        return [collection for collection in collections if not collection.is_sample] or collections
    if named := [collection for collection in collections if collection.name == name]:
        return named
    known = ", ".join(collection.name for collection in collections) or "none yet"
    raise Refusal(f"There is no collection called “{name}”. The collections are: {known}.")
