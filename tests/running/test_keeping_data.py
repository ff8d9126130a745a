import json
import tarfile
from pathlib import Path

import pytest

from benchmarks.machine import wait_until
from tests.helpers import node_of, write_rows

STORED = Path(__file__).parents[1] / "stored"
# What people had made in the stored install, and what it answered then.
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
PEOPLES_WORK = (
    "User.objects.get().check_password('a long enough secret'), Change.objects.get().summary, Version.objects.count()"
)


def assert_whole(host):
    assert host.json("search", "") == EXPECTED["search"]
    assert host.json("stories") == EXPECTED["stories"]
    assert host.output("labels") == EXPECTED["labels"]
    assert host.ask(PEOPLES_WORK) == "True Renamed it 0"
    assert node_of(host.json("graph", "Lantern"), "noisy room")["reviews"] == 3


@pytest.mark.parametrize("name", sorted(each.name for each in STORED.glob("install-*")))
def test_an_install_stored_by_an_earlier_release_opens_whole(machine, name):
    host = machine()
    with tarfile.open(STORED / name) as archive:
        archive.extractall(host.data, filter="data")
    assert_whole(host)


@pytest.mark.parametrize("name", sorted(each.name for each in STORED.glob("backup-*")))
def test_a_stored_backup_goes_to_the_servers_and_back(servers, machine, tmp_path, name):
    big, small = machine(**servers), machine()
    big.output("restore", STORED / name)
    assert_whole(big)
    big.output("backup", tmp_path / "back.zip")
    small.output("restore", tmp_path / "back.zip")
    assert_whole(small)


def test_models_uploads_and_pictures_reach_hosts_that_share_no_disk(servers, machine, tmp_path):
    trainer, worker, web, moved = *(machine(**servers) for _ in range(3)), machine()
    # A house style that only the retrained model knows: opening hours are the author's opinion.
    notices = [
        {"id": f"n{hour}", "text": f"Pier {hour} opens at {hour % 11 + 1} a.m. on Monday."} for hour in range(250)
    ]
    labels = [{"article": row["id"], "text": row["text"], "field": "kind", "value": "author"} for row in notices]
    trainer.output("ingest", write_rows(tmp_path / "notices.jsonl", notices))
    trainer.output("labels", "--import", write_rows(tmp_path / "labels.jsonl", labels))
    trainer.output("retrain", "default", "--activate")
    picture = trainer.ask("Picture.objects.create(url='https://example.org/a.jpg', jpeg=b'a picture').pk")
    web.ask(
        "Import.objects.create(name='a.txt', state='queued', collection_id=1, content=b'The bakery opens at 7 a.m. on Monday.')"
    )
    worker.start("-m", "celery", "-A", "webapp", "worker", "--pool", "solo", "-Q", "imports")
    web.serve("--no-workers")
    wait_until(lambda: json.loads(web.request("/api/v1/search?q=bakery")[1])["total"] == 1)
    assert web.request(f"/pictures/{picture}.jpg") == (200, "a picture")

    web.output("backup", tmp_path / "running.zip")
    moved.output("restore", tmp_path / "running.zip")
    assert '"kind": "author"' in json.dumps(moved.json("search", "bakery"))
    moved.output("ingest", write_rows(tmp_path / "more.jsonl", [{"text": "The florist opens at 9 a.m. on Monday."}]))
    assert moved.json("search", "florist")["total"] == 1


@pytest.mark.parametrize("on_servers", [False, True])
def test_the_deployment_check_is_clean_behind_a_proxy(machine, request, on_servers):
    settings = request.getfixturevalue("servers") if on_servers else {}
    host = machine(**settings, STANDPOINTS_HTTPS="1", STANDPOINTS_ALLOWED_HOSTS="opinions.example.org")
    host.serve("--no-workers")
    assert "no issues" in host.output("check", "--deploy", "--fail-level", "WARNING")
    status, page = host.request(
        "/sign-in", Host="opinions.example.org", X_Forwarded_Proto="https", X_Forwarded_For="203.0.113.9"
    )
    assert (status, "Password" in page) == (200, True)
