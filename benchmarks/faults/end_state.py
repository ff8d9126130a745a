"""Prints what an install holds and answers, without generated ids and times. It waits for background work first."""

import json
from typing import Any

import django

import webapp  # noqa: F401


def end_state() -> dict[str, Any]:
    from webapp.corpus import pipeline
    from webapp.corpus.models import Article, Concept
    from webapp.operations.verifying import compare
    from webapp.reviews import work
    from webapp.reviews.entities import entities_in, graph_json
    from webapp.searching.facets import overview
    from webapp.searching.matches import Matches
    from webapp.searching.selection import Selection

    pipeline.finish(Article.objects.all())
    work.finish(entities_in())
    real = Article.objects.filter(collection__is_sample=False)
    names = dict(real.values_list("pk", "given_id"))
    articles = [
        [
            *(each.given_id, each.collection.name, each.fingerprint, each.state, each.genre, each.opinions),
            *(names.get(each.story_id or 0), names.get(each.original_id or 0), each.story and each.story.size),
            list(each.sentences.values_list("start", "end", "kind", "tone", "speaker", "concepts", "repeated")),
        ]
        for each in real.order_by("given_id")
    ]
    counts, found = overview(Matches(Selection()), 1000), compare(lambda done: None)
    return {
        "articles": articles,
        "concepts": sorted(Concept.objects.values_list("key", "articles")),
        # Which topics are found depends on when the workers catch up, also in an undisturbed run.
        "articles in topics": real.exclude(membership=None).count(),
        "graphs": [graph_json(entity) for entity in entities_in().order_by("key")],
        "search": [counts.total, *(sorted((c.label, c.count) for c in facet.choices) for facet in counts.facets)],
        "faults in the index": [found.wrong, found.strays],
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(end_state()))
