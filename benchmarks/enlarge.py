"""Makes an embedded install ten times as large, by copying its analysed articles under new ids and earlier years.

Usage: STANDPOINTS_DATA=A_COPY python -m benchmarks.enlarge. It changes that install, so give it a copy.
"""

from datetime import timedelta

import django

import webapp  # noqa: F401

TIMES = 10


def enlarge() -> None:
    from django.db import connection, transaction
    from django.db.models import F, Model

    from webapp.corpus.models import IDS_PER_ARTICLE, Article, Concept, CopyMark, Sentence, Story
    from webapp.install.models import Install
    from webapp.install.prepare import prepare
    from webapp.topics.models import Membership, Topic

    def copy(model: type[Model], last: str, **changed: str) -> None:
        columns = [f'"{field.column}"' for field in model._meta.concrete_fields]
        values = ", ".join(changed.get(column.strip('"'), column) for column in columns)
        table = model._meta.db_table
        connection.cursor().execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM {table} WHERE {last}"
        )

    prepare()
    size = Article.objects.latest("pk").pk
    with transaction.atomic():
        for turn in range(1, TIMES):
            shift, earlier = turn * size, f"'-{timedelta(weeks=52 * turn).days} days'"
            ids = {name: f"{name} + {shift}" for name in ("id", "story_id", "found_story", "original_id", "article_id")}
            days = {name: f"date({name}, {earlier})" for name in ("day", "first_day", "last_day")}
            sentence = f"+ {shift * IDS_PER_ARTICLE}"
            copy(Story, f"id <= {size}", **ids, **days)
            copy(
                Article,
                f"id <= {size}",
                **ids,
                **days,
                given_id=f"given_id || '-{turn}'",
                fingerprint="lower(hex(randomblob(16)))",
                fact_id=f"fact_id {sentence}",
                snippet_ids=f"(SELECT json_group_array(value {sentence}) FROM json_each(snippet_ids))",
            )
            copy(Sentence, f"article_id <= {size}", **ids | {"id": f"id {sentence}"})
            copy(CopyMark, f"article_id <= {size}", **ids | {"id": "NULL"})
            copy(Membership, f"article_id <= {size}", **ids)
        Concept.objects.update(articles=F("articles") * TIMES)
        Topic.objects.update(fitted_size=F("fitted_size") * TIMES)
        # The next command builds the index.
        Install.objects.update(index_location="")


if __name__ == "__main__":
    django.setup()
    enlarge()
