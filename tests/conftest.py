import copy
import os

import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=80, database=None)
hypothesis_settings.load_profile("seeded")
# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a test would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def readings():
    return {}


@pytest.fixture
def install(transactional_db, settings, tmp_path, monkeypatch, readings):
    """An empty install, on the servers that the environment names or else embedded."""
    from django.core.cache import cache

    from analysis.reading import read_documents
    from webapp.corpus.engines import engine
    from webapp.install.prepare import prepare

    def read_once(documents, reader):
        # The real models read each document, but only the first time that a test imports it.
        known = readings.setdefault(reader, {})
        new = [document for document in documents if document not in known]
        known.update(zip(new, read_documents(new, reader), strict=True))
        return [copy.deepcopy(known[document]) for document in documents]

    monkeypatch.setattr("webapp.corpus.reading.read_documents", read_once)
    settings.DATA = tmp_path / "data"
    settings.DATA.mkdir()
    cache.clear()
    prepare()
    used = engine()
    yield
    if hasattr(used, "indexes"):
        for name in used.indexes():
            used._connection.send("DELETE", f"/{name}")


@pytest.fixture
def ingest(install, tmp_path):
    """Imports rows as a JSON Lines file, and gives what the command printed."""
    from tests.helpers import run, write_rows

    return lambda rows, *options: run("ingest", write_rows(tmp_path / "rows.jsonl", rows), *options)


@pytest.fixture
def town(ingest):
    """The sample's sixteen articles on three stories, as a real collection."""
    from tests.helpers import TOWN

    ingest(TOWN)


@pytest.fixture
def client(client):
    client.defaults["HTTP_HOST"] = "localhost"
    return client


@pytest.fixture
def account(install, django_user_model):
    def create(name, group):
        from django.contrib.auth.models import Group

        user = django_user_model.objects.create_user(name, password="a long enough secret")
        user.groups.add(Group.objects.get(name=group))
        user.refresh_from_db()
        return user

    return create


@pytest.fixture
def signed_in(account):
    def sign_in(name, group):
        from django.test import Client

        browser = Client(HTTP_HOST="localhost")
        browser.force_login(account(name, group), backend="django.contrib.auth.backends.ModelBackend")
        return browser

    return sign_in


@pytest.fixture
def site(install, settings):
    """A web server of our own on loopback, which this install is allowed to fetch from."""
    from tests.local_site import LocalSite

    settings.PRIVATE_HOSTS = ["127.0.0.1", "localhost"]
    with LocalSite() as server:
        yield server
