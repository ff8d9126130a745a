import pytest

from tests.helpers import REVIEWS
from webapp.reviews.models import Entity


@pytest.fixture
def inn(ingest):
    ingest(REVIEWS)
    return Entity.objects.get(name__contains="Lantern")
