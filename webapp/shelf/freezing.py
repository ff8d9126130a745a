"""Copies a result, so that its URL shows the same for good."""

import json
import zlib
from hashlib import blake2b
from typing import Any

from analysis.models.build import version
from analysis.models.catalog import EMBEDDER, LARGE_SIDES, SMALL_SIDES
from webapp.curation.edition import Edition
from webapp.errors import Refusal
from webapp.retraining.serving import live_version, reader_of
from webapp.searching import facets
from webapp.searching.matches import Matches
from webapp.searching.quotations import as_row
from webapp.searching.timeline import timeline
from webapp.shelf.models import Frozen
from webapp.stances.debates import request_debate, wait_for
from webapp.stances.models import Stage
from webapp.stances.shown import show

MAX_OPINIONS = 50_000


def name_of(matches: Matches) -> str:
    return (
        "; ".join(filter(None, [matches.selection.q, *(label for label, _ in facets.chips(matches))])) or "Everything"
    )


def freeze(matches: Matches) -> Frozen:
    counts = facets.overview(matches)
    if counts.total > MAX_OPINIONS:
        raise Refusal(f"Up to {MAX_OPINIONS:,} opinions can be frozen, and this has {counts.total:,}. Narrow it first.")
    rows = [as_row(sentence) for sentence in matches.every_opinion()]
    debate = request_debate(matches)
    grouping = debate and wait_for(debate, Stage.DRAFTED)
    shown = show(grouping, Edition()) if grouping else None
    readers = dict.fromkeys(reader_of(live_version(each.pk)) for each in matches.collections)
    summary = {
        "name": name_of(matches),
        "total": len(rows),
        "models": [version(spec) for spec in (*readers, EMBEDDER, SMALL_SIDES, LARGE_SIDES)],
        "facets": [(each.heading, [(choice.label, choice.count) for choice in each.choices]) for each in counts.facets],
        "timeline": timeline(counts.days, facets.sentiment_names(matches)),
        "subject": shown and shown.grouping.debate.subject,
        "grouped": shown and shown.read,
        "stances": [{"side": each.side, "title": each.title, "opinions": each.ids} for each in shown.stances]
        if shown
        else [],
    }
    content = json.dumps(rows).encode()
    key = blake2b(content + json.dumps([matches.selection.query_string, summary]).encode(), digest_size=8).hexdigest()
    fields = {"query_string": matches.selection.query_string, "summary": summary, "rows": zlib.compress(content)}
    return Frozen.objects.get_or_create(key=key, defaults=fields)[0]


def rows_of(frozen: Frozen) -> list[dict[str, Any]]:
    return list(json.loads(zlib.decompress(frozen.rows)))
