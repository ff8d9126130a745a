"""Sends requests to Elasticsearch or OpenSearch, and turns each failure into a plain message.

It uses the official client's transport, because the client itself refuses any server but Elastic's.
"""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from elastic_transport import SerializationError, TlsError, Transport, TransportError
from elastic_transport.client_utils import url_to_node_config

from search.engine import EngineDown, EngineError, IndexDamaged

SEARCH_SECONDS, WRITE_SECONDS = 15, 300
BUSY = (408, 429, 500, 502, 503, 504)

logging.getLogger("elastic_transport").setLevel(logging.ERROR)


class Missing(IndexDamaged):
    """The index or alias does not exist."""


class Connection:
    def __init__(self, url: str, api_key: str = "", ca_certificates: str = "") -> None:
        try:
            node = url_to_node_config(url, use_default_ports_for_scheme=True)
        except ValueError:
            # The library's own message would repeat the password.
            raise EngineError("ELASTICSEARCH_URL must look like https://user:password@host:9200.") from None
        if node.scheme not in ("http", "https"):
            raise EngineError("ELASTICSEARCH_URL must begin with http:// or https://.")
        if ca_certificates:
            if node.scheme != "https" or not Path(ca_certificates).exists():
                raise EngineError("ELASTICSEARCH_CA_CERTS must name a file that exists, and needs an https:// address.")
            node = replace(node, ca_certs=ca_certificates)
        self.address = f"{node.scheme}://{node.host}:{node.port}{node.path_prefix}"
        self._headers = {"authorization": f"ApiKey {api_key}"} if api_key else {}
        self._transport = Transport([replace(node, connections_per_node=16)], max_retries=1, retry_on_status=())

    def send(self, method: str, path: str, body: Any = None, seconds: float = WRITE_SECONDS) -> Any:
        """A list is sent as one JSON line for each item."""
        content_type = "application/x-ndjson" if isinstance(body, list) else "application/json"
        headers = self._headers | {"accept": "application/json", "content-type": content_type}
        engine = f"The search engine at {self.address} (ELASTICSEARCH_URL)"
        try:
            meta, answer = self._transport.perform_request(
                method, path, body=body, headers=headers, request_timeout=seconds
            )
        except TlsError as error:
            cause = error.errors[0] if error.errors else error
            raise EngineError(f"{engine} failed the TLS check: {cause}. See ELASTICSEARCH_CA_CERTS.") from None
        except SerializationError:
            raise EngineError(f"{engine} does not answer as Elasticsearch does.") from None
        except TransportError:
            raise EngineDown(f"{engine} does not answer.") from None

        if meta.status == 401:
            raise EngineError(f"{engine} refused the password or API key.")
        if meta.status in BUSY:
            raise EngineDown(f"{engine} is not ready ({meta.status}: {cause_of(answer)}).")
        if not isinstance(answer, dict):
            raise EngineError(f"{engine} does not answer as Elasticsearch does.")
        if meta.status >= 300:
            failure = Missing if meta.status == 404 and "index_not_found" in cause_of(answer) else EngineError
            raise failure(f"{engine} refused a request ({meta.status}: {cause_of(answer)}).")
        return answer


def cause_of(answer: Any) -> str:
    error = answer.get("error", "") if isinstance(answer, dict) else ""
    return (f"{error.get('type')}: {error.get('reason')}" if isinstance(error, dict) else str(error))[:500]
