"""An install with a fixed day's work to do: files to import, and documents that arrive through the API."""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.machine import ROOT, Machine, wait_until

FILES, ARTICLES_A_FILE = 6, 15
PAGES = ("/", "/search?q=charge", "/topics", "/reviews", "/api/v1/search?q=charge", "/api/v1/stances?q=subsidy")
TOKEN = "Token.issue(User.objects.create_superuser('ada'), 'faults')"


def _sample(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (ROOT / "webapp/importing" / name).read_bytes().splitlines()]


def made_up_articles() -> list[dict[str, Any]]:
    """The sample's paragraphs, dealt anew. Some come out so alike that they are wire copies."""
    rng, town = random.Random(0), _sample("sample.jsonl")
    paragraphs = [paragraph for row in town for paragraph in row["text"].split("\n\n")]
    articles = []
    for number, row in enumerate(rng.choices(town, k=FILES * ARTICLES_A_FILE)):
        text = "\n\n".join([*row["text"].split("\n\n")[: rng.randint(1, 4)], *rng.sample(paragraphs, 2)])
        articles.append(row | {"id": f"made-up-{number}", "title": f"{row['title']} ({number})", "text": text})
    return articles


class Newsroom:
    def __init__(self, machine: Machine, folder: Path) -> None:
        self.machine, self.log = machine, (folder / "log").open("a")
        self.unsent = _sample("sample_reviews.jsonl")
        self.unimported = [folder / f"articles-{number}.jsonl" for number in range(FILES)]
        articles = made_up_articles()
        for number, file in enumerate(self.unimported):
            file.write_text("\n".join(map(json.dumps, articles[number::FILES])))
        self.answers = Counter[int]()
        self.token = machine.ask(TOKEN)
        self.importer: subprocess.Popen[str] | None = None
        self.server = machine.serve(stderr=self.log)

    def carry_on(self) -> None:
        """Restart whatever has died, and send again whatever was not acknowledged, as its owner would."""
        if self.server.poll() is not None:
            self.server = self.machine.start("manage.py", "serve", stdout=self.log, stderr=self.log)
        if self.importer and self.importer.poll() is not None:
            del self.unimported[: int(self.importer.returncode == 0)]
            self.importer = None
        if self.unimported and not self.importer:
            self.importer = self.machine.start(
                "manage.py", "ingest", self.unimported[0], stdout=self.log, stderr=self.log
            )
        if self.unsent and self.send(self.unsent[0]):
            del self.unsent[0]

    def send(self, document: dict[str, Any]) -> bool:
        body = {"collection": "sent", "documents": [document]}
        status, _ = self.machine.request("/api/v1/documents", body, Authorization=f"Bearer {self.token}")
        self.answers[status] += 1
        return status == 202

    def read_pages(self) -> str:
        answers = [self.machine.request(page) for page in PAGES]
        self.answers.update(status for status, _ in answers)
        return "".join(text for _, text in answers)

    def finish(self) -> dict[str, Any]:
        """The end state, once all the work is acknowledged."""

        def is_done() -> bool:
            self.carry_on()
            return not self.unimported and not self.unsent

        wait_until(is_done, 1200)
        printed = self.machine.start("-m", "benchmarks.faults.end_state", stdout=subprocess.PIPE, stderr=self.log)
        return dict(json.loads(printed.communicate(timeout=600)[0]))
