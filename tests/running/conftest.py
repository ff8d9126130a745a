"""Real processes, as an admin would start them."""

import json
import os
import signal
import socket
import subprocess
import sys
import uuid
from pathlib import Path

import psycopg
import pytest

ROOT = Path(__file__).parents[2]
SERVER_SETTINGS = ("ELASTICSEARCH_URL", "DATABASE_URL", "CELERY_BROKER_URL")


class Machine:
    def __init__(self, data, **settings):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in (*SERVER_SETTINGS, "DJANGO_SETTINGS_MODULE")
        }
        self.environment = inherited | {"STANDPOINTS_DATA": str(data), **settings}
        self.started = []

    def start(self, *arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        self.started.append(
            subprocess.Popen(command, cwd=ROOT, env=self.environment, text=True, start_new_session=True, **options)
        )
        return self.started[-1]

    def run(self, *arguments):
        process = self.start("manage.py", *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate(timeout=600)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def ask(self, expression):
        return self.run("shell", "--verbosity=0", "-c", f"print({expression})").stdout.strip()

    def stop(self):
        for process in self.started:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


@pytest.fixture
def machine(tmp_path):
    made = []

    def create(**settings):
        made.append(Machine(tmp_path / f"host-{len(made)}", **settings))
        return made[-1]

    yield create
    for each in made:
        each.stop()


@pytest.fixture
def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def servers():
    """The three settings, with a database of the test's own."""
    if not all(map(os.environ.get, SERVER_SETTINGS)):
        pytest.skip("the servers are not set; see scripts/servers")
    url, name = os.environ["DATABASE_URL"], f"test_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield {each: os.environ[each] for each in SERVER_SETTINGS} | {
            "DATABASE_URL": f"{url.rpartition('/')[0]}/{name}"
        }
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
