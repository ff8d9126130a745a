"""One HTTP request, within limits of size and time, to an address that has been checked."""

import socket
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException

from urllib3 import HTTPHeaderDict
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from webapp.errors import Refusal
from webapp.fetching.addresses import is_public

MAX_BYTES = 15 * 2**20
MAX_SECONDS = 20
AGENT = "Standpoints"


class FetchError(Refusal):
    pass


@dataclass(frozen=True)
class Response:
    url: str
    status: int
    headers: HTTPHeaderDict
    body: bytes


def web_address(url: str) -> Url:
    with suppress(ValueError):
        parts = parse_url(url.strip())
        if parts.scheme in ("http", "https") and parts.host and len(url) <= 2000 and len(parts.host) <= 253:
            return parts._replace(auth=None, fragment=None)
    raise FetchError(f"“{url[:100]}” is not an http or https address.")


def request(url: Url, headers: Mapping[str, str], seconds: float, allow_private: bool) -> Response:
    """Follows no redirect. The deadline covers the whole exchange, so a dripping server cannot hold it open."""
    host, port = str(url.host).strip("[]"), url.port or (443 if url.scheme == "https" else 80)
    opened: list[socket.socket] = []
    expired = threading.Event()

    def cut() -> None:
        expired.set()
        for each in opened:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def connect() -> socket.socket:
        # The addresses that were checked are the ones connected to, whatever the name resolves to later.
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        if not allow_private and not all(map(is_public, addresses)):
            raise FetchError(f"{host} is on a private network. An admin can allow it by name, under Hosts.")
        failure: OSError = TimeoutError()
        for address in addresses[:4]:
            try:
                plain = socket.create_connection((address, port), seconds / min(len(addresses), 4))
            except OSError as error:
                failure = error
                continue
            plain.settimeout(seconds)
            opened.append(plain.dup())
            if expired.is_set():
                cut()
            return plain
        raise failure

    connection = (HTTPSConnection if url.scheme == "https" else HTTPConnection)(host, port, timeout=seconds)
    connection._new_conn = connect  # type: ignore[method-assign]
    timer = threading.Timer(seconds, cut)
    timer.start()
    try:
        sent = {"User-Agent": f"{AGENT} (a self-hosted news reader)", "Accept-Encoding": "gzip", **headers}
        connection.request("GET", url.request_uri, headers=sent, preload_content=False)
        answer = connection.getresponse()
        body = bytearray()
        for piece in answer.stream(2**16, decode_content=True):
            body += piece
            if len(body) > MAX_BYTES:
                raise FetchError(f"{host} sent more than {MAX_BYTES >> 20} MiB.")
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        if not expired.is_set() and not isinstance(error, TimeoutError):
            raise FetchError(f"{host} could not be read: {getattr(error, 'strerror', None) or error}.") from None
        expired.set()
    finally:
        timer.cancel()
        connection.close()
        for each in opened:
            each.close()
    if expired.is_set():
        raise FetchError(f"{host} did not finish answering within {MAX_SECONDS} seconds.")
    return Response(url.url, answer.status, answer.headers, bytes(body))
