"""What an install costs at its size: disk, memory, import and search, and whether twenty readers get errors.

Usage: python -m benchmarks.scale INSTALL_FOLDER UNSEEN.jsonl.xz. It imports into that install, so give it a copy.
With the three server settings in the environment, it measures the install that they name.
"""

import json
import lzma
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from benchmarks.machine import SERVER_SETTINGS, Machine, children_of, wait_until

ARTICLES, READERS = 60, 20
SUBJECTS = (
    *("trump", "police", "masks", "china", "biden", "election", "economy", "schools", "vaccine", "supreme court"),
    *("protests", "unemployment", "sanders", "iran", "mail voting", "lockdown", "facebook", "racism", "hospitals"),
    *("stimulus", "fauci", "media", "taxes", "guns", "climate", "immigration", "russia", "churches", "nfl", "oil"),
)
NARROWINGS: tuple[dict[str, str], ...] = ({}, {"sentiment": "negative"}, {"concept": "trump"}, {"time": "future"})
PAGES = ("/search?{}", "/api/v1/search?{}", "/search?tab=articles&{}", "/", "/topics")


def searches() -> list[str]:
    return [urlencode({"q": subject} | narrowing) for narrowing in NARROWINGS for subject in SUBJECTS]


def timed(machine: Machine, path: str, **headers: str) -> float:
    began, (status, text) = time.perf_counter(), machine.request(path, **headers)
    if status != 200:
        raise RuntimeError(f"{path} gave {status}: {text[:300]}")
    return 1000 * (time.perf_counter() - began)


def megabytes_in_memory(server: int) -> float:
    """The proportional set size of the server and its workers."""
    total = 0
    for process in (server, *children_of(server)):
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return total / 1000


def _unseen(path: Path, folder: Path, part: int) -> Path:
    lines = lzma.decompress(path.read_bytes()).splitlines()
    (file := folder / "unseen.jsonl").write_bytes(b"\n".join(lines[part :: len(lines) // ARTICLES][:ARTICLES]))
    return file


def main(folder: Path, unseen: Path) -> None:
    settings = {name: os.environ[name] for name in SERVER_SETTINGS if name in os.environ}
    with Machine(folder, **settings, STANDPOINTS_API_RATE="100000") as machine:
        machine.output("prepare")
        figures: dict[str, object] = {"sentences": machine.ask("Sentence.objects.count()")}
        for name, files in {"database": folder.glob("*.sqlite3"), "index": folder.glob("index/*/*")}.items():
            figures[f"{name}, MB"] = round(sum(file.stat().st_size for file in files) / 1e6)
        before, began = int(str(figures["sentences"])), time.perf_counter()
        machine.output("ingest", _unseen(unseen, folder, 0))
        seconds = time.perf_counter() - began
        figures["import, sentences a second"] = round((int(machine.ask("Sentence.objects.count()")) - before) / seconds)

        machine.ask("Debate.objects.all().delete()")
        server = machine.serve()
        wait_until(lambda: json.loads(machine.request("/readyz")[1])["workers"])
        time.sleep(10)
        times = [timed(machine, f"/api/v1/search?{query}") for query in searches()]
        figures["faceted search, ms: median, 95th"] = np.percentile(times, [50, 95]).round().tolist()

        importer = machine.start(
            "manage.py", "ingest", _unseen(unseen, folder, 1), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        ends, memory = time.monotonic() + 60, [0.0]

        def read(reader: int) -> list[int]:
            statuses = []
            for page, query in zip(cycle(PAGES), islice(cycle(searches()), 7 * reader, None)):
                statuses.append(machine.request(page.format(query))[0])
                if not reader:
                    memory.append(megabytes_in_memory(server.pid))
                if importer.poll() is not None or time.monotonic() > ends:
                    break
            return statuses

        with ThreadPoolExecutor(READERS) as pool:
            figures["twenty readers' answers"] = dict(
                Counter(s for each in pool.map(read, range(READERS)) for s in each)
            )
        figures["most memory, MB"] = round(max(memory))
    print("\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
