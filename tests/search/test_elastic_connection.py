"""TLS and credentials, against a local stand-in: the server that can be installed here has no security plug-in."""

import base64
import json
import ssl

import pytest
import trustme

from search.elastic import ElasticEngine
from search.elastic_connection import Connection
from search.engine import EngineDown, EngineError
from tests.local_site import LocalSite

JSON = {"Content-Type": "application/json"}
ACCEPTED = ("ApiKey a2V5", "Basic " + base64.b64encode(b"elastic:p@ss").decode())


@pytest.fixture
def secured(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with LocalSite(context) as site:
        site.pages["*"] = lambda request: (200 if request.headers["Authorization"] in ACCEPTED else 401, JSON, "{}")
        yield f"127.0.0.1:{site.port}", str(tmp_path / "ca.pem")


def test_a_password_or_an_api_key_goes_over_tls(secured):
    address, authority = secured
    assert Connection(f"https://elastic:p%40ss@{address}", "", authority).send("GET", "/") == {}
    assert Connection(f"https://{address}", "a2V5", authority).send("GET", "/") == {}


def test_a_wrong_password_is_named_but_not_shown(secured):
    with pytest.raises(EngineError, match="refused the password") as raised:
        Connection(f"https://elastic:hunter2@{secured[0]}", "", secured[1]).send("GET", "/")
    assert "hunter2" not in str(raised.value)


def test_an_unknown_certificate_is_refused(secured):
    with pytest.raises(EngineError, match="TLS"):
        Connection(f"https://{secured[0]}", "a2V5").send("GET", "/")


def test_a_busy_node_is_waited_for_and_is_not_the_records_fault():
    item = {"index": {"_id": "1", "status": 429, "error": {"type": "es_rejected_execution_exception"}}}
    with LocalSite() as site, pytest.raises(EngineDown, match="takes no writes"):
        site.pages["*"] = (200, JSON, json.dumps({"items": [item]}))
        ElasticEngine(Connection(site.url), "x").replace([], [{"id": 1}])
