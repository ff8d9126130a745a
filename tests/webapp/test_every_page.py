from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.faults.newsroom import made_up_articles
from benchmarks.pages import OPENINGS, crawl
from tests.helpers import REVIEWS, TOWN
from webapp.corpus.concepts import MAX_LINKS
from webapp.reviews.models import Entity


def test_every_link_leads_somewhere_and_no_page_asks_the_database_more_as_the_data_grows(ingest, signed_in):
    admin, before = signed_in("ada", "Admins"), {}

    def visit(address):
        admin.get(address)
        with CaptureQueriesContext(connection) as queries:
            return admin.get(address), len(queries)

    def fetch(address):
        answer, before[address] = visit(address)
        assert answer.status_code in (200, 302), address
        return "" if answer.streaming else answer.content.decode()

    ingest(TOWN + REVIEWS)
    compared = "/reviews/compare?" + "&".join(f"entity={each.pk}" for each in Entity.objects.all())
    crawl([*(each for each in OPENINGS if "compare" not in each), compared, "/search?q=subsidy"], fetch, 2)
    assert len(before) > 60
    ingest(
        made_up_articles()[:60]
        + [row | {"id": f"again-{row['id']}", "entity": f"Annex {len(row['text']) % 9}"} for row in REVIEWS]
    )
    # With more data, a page may have a part that it had nothing for, or follow a concept's variants for more rounds.
    assert {
        address: (count, later)
        for address, count in before.items()
        if (later := visit(address)[1]) > count + 2 * (MAX_LINKS + 1)
    } == {}
