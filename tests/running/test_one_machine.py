import re
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import urlopen

from benchmarks.machine import wait_until
from tests.helpers import TOWN, write_rows

WORKER = ("-m", "celery", "-A", "webapp", "worker", "--concurrency", "2")


def count(host, sql):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(Path(host.environment["STANDPOINTS_DATA"], "standpoints.sqlite3"))) as database,
    ):
        return database.execute(f"SELECT count(*) FROM {sql}").fetchone()[0]


def test_serve_loads_the_sample_and_ctrl_c_stops_everything(machine):
    host = machine()
    server = host.start("manage.py", "serve", "--port", host.port, stdout=subprocess.PIPE)
    address, setup = (re.search(r"http://\S+", server.stdout.readline())[0] for _ in range(2))
    assert b"Create the admin" in urlopen(setup).read()
    wait_until(lambda: b"Where people stand on congestion charge" in urlopen(address).read())
    wait_until(lambda: "12 reviews" in host.request("/reviews")[1])
    assert "Cannot listen" in host.run("serve", "--port", host.port).stderr
    server.send_signal(signal.SIGINT)
    # The pipe closes only when every worker has gone too.
    server.communicate(timeout=30)
    assert (server.returncode, count(host, "jobs_worker")) == (0, 0)


def test_a_killed_import_is_finished_by_the_documented_worker_command(machine, tmp_path):
    host, file = machine(), write_rows(tmp_path / "town.jsonl", TOWN)
    importer = host.start("manage.py", "ingest", file)
    wait_until(lambda: count(host, "corpus_article WHERE claimed_by != ''"))
    importer.kill()
    host.start(*WORKER)
    wait_until(lambda: count(host, "jobs_worker WHERE queues != ''") == 2)
    host.stop()
    host.start(*WORKER)
    wait_until(lambda: count(host, "corpus_article WHERE state = 3") == 16)
    assert host.run("ingest", file).stdout.startswith("0 new, 0 corrected, 16 unchanged")
    assert host.json("search", "")["total"] == count(
        host, "corpus_sentence WHERE kind IN ('author', 'mixed', 'reported')"
    )


def test_twenty_saves_succeed_during_a_large_import(machine, tmp_path):
    host = machine()
    rows = [{"id": number, "text": f"Ferry number {number} is a disgrace."} for number in range(5000)]
    importer = host.start("manage.py", "ingest", write_rows(tmp_path / "many.jsonl", rows))
    wait_until(lambda: count(host, "corpus_article"))
    saves = (
        "from concurrent.futures import ThreadPoolExecutor as Pool; from webapp.curation.editing import edit; "
        "from django.contrib.auth.models import User; user = User.objects.create(username='edna'); "
        "list(Pool(20).map(lambda n, edit=edit, user=user: edit('story', str(n), 0, user, 'Hid it', {'hidden': True}), range(20)))"
    )
    assert host.run("shell", "-c", saves).returncode == 0
    assert (count(host, "curation_change"), importer.poll()) == (20, None)
