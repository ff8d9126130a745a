from typing import Any

from django.db import migrations

from webapp.reviews.models import entity_key


def enrol(apps: Any, schema_editor: Any) -> None:
    """Reviews that were read before there were graphs wait to be mined."""
    Article, Entity, Review = (apps.get_model(name) for name in ("corpus.Article", "reviews.Entity", "reviews.Review"))
    read = Article.objects.exclude(entity="").exclude(language="").order_by("id")
    entities, reviews = {}, []
    for key, name, fingerprint, is_sample in read.values_list("pk", "entity", "fingerprint", "collection__is_sample"):
        if (known := (entity_key(name), is_sample)) not in entities:
            entities[known] = Entity.objects.create(key=known[0], is_sample=is_sample, name=name)
        reviews.append(Review(article_id=key, entity=entities[known], fingerprint=fingerprint))
    Review.objects.bulk_create(reviews, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]
    operations = [migrations.RunPython(enrol)]
