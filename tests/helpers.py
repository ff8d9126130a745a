import csv
import io
import json
import re
from html import escape, unescape
from typing import NamedTuple

from django.core.management import call_command

from webapp.importing.sample import SAMPLE_FILE, SAMPLE_REVIEWS

TOWN, REVIEWS = (list(map(json.loads, file.read_bytes().splitlines())) for file in (SAMPLE_FILE, SAMPLE_REVIEWS))


class Printed(NamedTuple):
    out: str
    err: str


def run(*arguments):
    from contextlib import redirect_stderr

    out, err = io.StringIO(), io.StringIO()
    with redirect_stderr(err):
        call_command(*map(str, arguments), stdout=out, stderr=err)
    return Printed(out.getvalue(), err.getvalue())


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").out)


def search(query, *options):
    return run_json("search", query, *options)


def exported(query, *options):
    return list(csv.DictReader(io.StringIO(run("search", query, "--csv", *options).out)))


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def text_of(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


def filled_in(client, page):
    """The part that htmx would load into this page."""
    address = re.search(r'id="stances"[^>]*hx-get="([^"]+)"', client.get(page).content.decode())[1]
    return client.get(unescape(address), headers={"HX-Request": "true"})


def rss(*items):
    entries = "".join(
        f"<item>{''.join(f'<{tag}>{escape(value)}</{tag}>' for tag, value in item.items())}</item>" for item in items
    )
    return f'<rss version="2.0"><channel><title>Harbour Voice</title>{entries}</channel></rss>'


def web_page(row, head=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in row["text"].split("\n\n"))
    return f'<html><head>{head}<title>{row["title"]}</title></head><body><nav><a href="/">Home</a></nav><article><h1>{row["title"]}</h1>{body}</article></body></html>'


def node_of(graph, wording):
    """The node that holds this wording, with or without an article in it."""
    return next(
        (node for node in graph["nodes"] if wording in [each.replace(" the ", " ") for each in node["wordings"]]), None
    )
