import re

import pytest

from benchmarks.machine import free_port, wait_until
from tests.helpers import TOWN, write_rows


def test_two_workers_on_separate_hosts_agree_with_the_embedded_set_up(servers, machine, tmp_path):
    alone, web, *workers = machine(), *(machine(**servers) for _ in range(3))
    file = write_rows(tmp_path / "town.jsonl", TOWN)
    web.output("prepare")
    for host in workers:
        host.start("-m", "celery", "-A", "webapp", "worker", "--pool", "solo", "-Q", "imports")
    wait_until(lambda: web.ask("Worker.objects.count()") == "2")
    for host in (alone, web):
        assert "has 16 searchable" in host.run("ingest", file).stdout
    for command in (("search", "charge OR subsidy"), ("stances", "four-day week", "--quick"), ("stories",)):
        assert web.json(*command) == alone.json(*command)
    signatures = {
        host.ask("__import__('django.core.signing').core.signing.Signer().sign('x')") for host in (web, workers[0])
    }
    assert [each[:2] for each in signatures] == ["x:"]


@pytest.mark.parametrize("name", ["ELASTICSEARCH_URL", "DATABASE_URL", "CELERY_BROKER_URL"])
def test_a_wrong_address_is_named_at_start_up(machine, name):
    scheme = {"ELASTICSEARCH_URL": "http", "DATABASE_URL": "postgres", "CELERY_BROKER_URL": "redis"}[name]
    done = machine(**{name: f"{scheme}://user:hunter2@127.0.0.1:{free_port()}/0"}).run("prepare")
    assert done.returncode == 1
    assert name in done.stderr
    assert not re.search("Traceback|hunter2", done.stderr)


@pytest.mark.parametrize("name", ["DATABASE_URL", "CELERY_BROKER_URL"])
def test_a_wrong_password_is_named_at_start_up(servers, machine, name):
    done = machine(**{name: re.sub(r":\w+@", ":hunter2@", servers[name])}).run("prepare")
    assert re.search(f"{name}.*password", done.stderr)
    assert "hunter2" not in done.stderr
