"""Usage: python -m benchmarks.faults [FAULT...]

Without names it runs them all. After `eval "$(scripts/servers start)"` it uses those servers, and restarts them.
"""

import errno
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.faults.newsroom import Newsroom
from benchmarks.machine import ROOT, Machine, children_of, has_servers, kill, own_database, wait_until

KILLS = 50
DISK_BYTES = 120 * 2**20
OWN_MOUNTS = "STANDPOINTS_FAULTS_OWN_MOUNTS"


def kills(room: Newsroom) -> str:
    rng, killed = random.Random(), Counter[str]()
    while killed.total() < KILLS:
        room.carry_on()
        time.sleep(rng.uniform(0.1, 5))
        room.read_pages()
        victims = {
            "worker": children_of(room.server.pid, "-Q imports"),
            "server": [room.server.pid] if room.server.poll() is None else [],
            "import": [room.importer.pid] if room.importer and room.importer.poll() is None else [],
        }
        # A killed server takes its workers along, so it is chosen least often, or no work would be under way.
        (name,) = rng.choices(list(victims), [3, 1, 2])
        for process in victims[name]:
            kill(process)
            killed[name] += 1
    return ", ".join(f"{count} × {name}" for name, count in killed.items())


def restarts(room: Newsroom) -> str:
    for server, words in (("broker", "Standpoints"), ("search", "Search is down"), ("database", "database is down")):
        _work_for(room, 5)
        subprocess.run([ROOT / "scripts/servers", "stop", server], check=True)
        try:
            _work_for(room, 5)
            _expect(words in room.read_pages(), f"with the {server} server down, no page said “{words}”")
            _expect(f'"{server}": false' in room.machine.request("/readyz")[1], f"/readyz overlooked the {server}")
        finally:
            subprocess.run([ROOT / "scripts/servers", "start", server], check=True, stdout=subprocess.DEVNULL)
    return "Redis, the engine and PostgreSQL"


def full_disk(room: Newsroom) -> str:
    _work_for(room, 6)
    ballast = room.machine.data / "ballast"
    for _ in range(8):
        # Again and again, because the install frees some room as it works.
        with ballast.open("ab", buffering=0) as file:
            try:
                while True:
                    file.write(bytes(4096))
            except OSError as error:
                _expect(error.errno == errno.ENOSPC, str(error))
        _work_for(room, 2)
    _expect('"disk": false' in room.machine.request("/readyz")[1], "/readyz overlooked the disk")
    ballast.unlink()
    return f"{DISK_BYTES >> 20} MiB, filled eight times"


def poison(room: Newsroom) -> str:
    _expect(room.send({"id": "poison", "text": "Ferries are late. This sentence crashes its reader."}), "not stored")
    _work_for(room, 3)
    failed = "list(Article.objects.filter(state=4).values_list('given_id', 'error'))"
    found = wait_until(lambda: room.machine.ask(failed).strip("[]"), 600, pause=3)
    _expect(found.startswith("('poison', 'it stopped the worker") and found.count("(") == 1, found)
    remove = "__import__('webapp.corpus.removing').corpus.removing.remove_articles(Article.objects.filter(state=4))"
    room.machine.ask(remove)
    return "it alone failed, and was then deleted"


def _work_for(room: Newsroom, seconds: float) -> None:
    ends = time.monotonic() + seconds
    while time.monotonic() < ends:
        room.carry_on()
        room.read_pages()
        time.sleep(1)


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"Failed: {otherwise}")


@contextmanager
def _newsroom(fault: str, folder: Path) -> Iterator[Newsroom]:
    (data := folder / fault / "data").mkdir(parents=True)
    with ExitStack() as stack:
        settings = stack.enter_context(own_database()) if has_servers() else {}
        if fault == "poison":
            settings["DJANGO_SETTINGS_MODULE"] = "benchmarks.faults.crashing_settings"
        if fault == "full_disk":
            subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_BYTES}", "tmpfs", data], check=True)
            stack.callback(subprocess.check_call, ["umount", "--lazy", str(data)])
        machine = stack.enter_context(Machine(data, **settings))
        machine.output("prepare")
        yield Newsroom(machine, data.parent)


def main(names: list[str]) -> None:
    faults: dict[str, Callable[[Newsroom], str]] = {each.__name__: each for each in (kills, poison, full_disk)}
    faults |= {"restarts": restarts} if has_servers() else {}
    _expect(set(names) <= faults.keys(), f"the faults here are {', '.join(faults)}")
    if "full_disk" in (names or faults) and OWN_MOUNTS not in os.environ:
        # The small disk is mounted where only this run sees it, which needs no root.
        os.environ[OWN_MOUNTS] = "1"
        as_root = ["--map-root-user"] if os.geteuid() else []
        os.execvp("unshare", ["unshare", "--mount", *as_root, sys.executable, "-m", "benchmarks.faults", *names])
    folder = Path(tempfile.mkdtemp(prefix="standpoints-faults-"))
    print(f"The logs are in {folder}.\n\n| fault | what was done | answers by status, 0 for none | end state |")
    print("| --- | --- | --- | --- |", flush=True)
    with _newsroom("undisturbed", folder) as room:
        wanted: dict[str, Any] = room.finish()
    passed = wanted["faults in the index"] == [[], []]
    for name in names or faults:
        with _newsroom(name, folder) as room:
            done, found = faults[name](room), room.finish()
        differing = [part for part in wanted if found[part] != wanted[part]]
        verdict = f"differs in {', '.join(differing)}" if differing else "the same"
        print(f"| {name} | {done} | {dict(sorted(room.answers.items()))} | {verdict} |", flush=True)
        passed &= not differing and 500 not in room.answers
    sys.exit(not passed)


main(sys.argv[1:])
