"""An install's processes, started as an admin would start them. Tests and benchmarks share this."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psycopg

ROOT = Path(__file__).parents[1]
SERVER_SETTINGS = ("ELASTICSEARCH_URL", "DATABASE_URL", "CELERY_BROKER_URL")
Result = TypeVar("Result")


class Machine:
    """A host with a data folder of its own. It is embedded, unless `settings` name servers."""

    def __init__(self, data: Path, **settings: str) -> None:
        unwanted = (*SERVER_SETTINGS, "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE")
        inherited = {name: value for name, value in os.environ.items() if name not in unwanted}
        self.data, self.port = data, free_port()
        self.environment = inherited | {"STANDPOINTS_DATA": str(data), "PORT": str(self.port), **settings}
        self.started: list[subprocess.Popen[str]] = []

    def __enter__(self) -> "Machine":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, *arguments: object, **options: Any) -> subprocess.Popen[str]:
        command = [sys.executable, *map(str, arguments)]
        self.started.append(
            subprocess.Popen(command, cwd=ROOT, env=self.environment, text=True, start_new_session=True, **options)
        )
        return self.started[-1]

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        process = self.start("manage.py", *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate(timeout=3600)
        return subprocess.CompletedProcess(list(map(str, arguments)), process.returncode, out, err)

    def output(self, *arguments: object) -> str:
        if (done := self.run(*arguments)).returncode:
            raise RuntimeError(f"{arguments[0]} failed: {done.stderr[-2000:]}")
        return done.stdout

    def json(self, *arguments: object) -> Any:
        return json.loads(self.output(*arguments, "--json"))

    def ask(self, expression: str) -> str:
        return self.output("shell", "--verbosity=0", "-c", f"print({expression})").strip()

    def serve(self, *arguments: str, **options: Any) -> subprocess.Popen[str]:
        """Returns when the server answers."""
        server = self.start("manage.py", "serve", *arguments, **{"stdout": subprocess.DEVNULL} | options)
        wait_until(lambda: self.request("/healthz")[0] == 200, pause=0.02)
        return server

    def request(self, path: str, body: Any = None, **headers: str) -> tuple[int, str]:
        """The status and the text. The status is 0 when nothing answers."""
        data = None if body is None else json.dumps(body).encode()
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            with urlopen(Request(f"http://127.0.0.1:{self.port}{path}", data, headers), timeout=120) as answer:
                return answer.status, answer.read().decode(errors="replace")
        except HTTPError as error:
            return error.code, error.read().decode()
        except OSError as error:
            return 0, str(error)

    def stop(self) -> None:
        for process in self.started:
            if process.poll() is None:
                for child in children_of(process.pid):
                    kill(child)
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def children_of(parent: int, pattern: str = ".") -> list[int]:
    found = subprocess.run(["pgrep", "-P", str(parent), "-f", "--", pattern], capture_output=True, check=False)
    return list(map(int, found.stdout.split()))


def kill(process: int) -> None:
    subprocess.run(["kill", "-9", str(process)], capture_output=True, check=False)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], Result], seconds: float = 180, pause: float = 0.1) -> Result:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("It did not happen in time.")
        time.sleep(pause)
    return result


def has_servers() -> bool:
    return all(map(os.environ.get, SERVER_SETTINGS))


@contextmanager
def own_database() -> Iterator[dict[str, str]]:
    """The environment's three server settings, with a new database. It and its index are dropped afterwards."""
    from search.elastic_connection import Connection

    url, name = os.environ["DATABASE_URL"], f"test_{uuid.uuid4().hex[:8]}"
    settings = {each: os.environ[each] for each in SERVER_SETTINGS} | {
        "DATABASE_URL": f"{url.rpartition('/')[0]}/{name}"
    }
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield settings
    finally:
        with psycopg.connect(settings["DATABASE_URL"]) as own:
            prepared = own.execute("SELECT 1 FROM pg_tables WHERE tablename = 'install_install'").fetchall()
            aliases = own.execute("SELECT left(name, 10) FROM install_install").fetchall() if prepared else []
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        cluster = Connection(settings["ELASTICSEARCH_URL"])
        for index in (each for (alias,) in aliases for each in cluster.send("GET", f"/standpoints-{alias}--*/_alias")):
            cluster.send("DELETE", f"/{index}")
