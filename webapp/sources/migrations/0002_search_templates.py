from typing import Any

from django.db import migrations

TEMPLATES = [
    (
        "News (GDELT)",
        "https://api.gdeltproject.org/api/v2/doc/doc?query={query}%20sourcelang:english&mode=artlist&format=rss",
        False,
    ),
    ("Blogs (Medium)", "https://medium.com/feed/tag/{slug}", False),
    ("Pictures (Flickr)", "https://api.flickr.com/services/feeds/photos_public.gne?tags={tags}&format=atom", True),
]


def add_templates(apps: Any, schema_editor: Any) -> None:
    for name, url, pictures in TEMPLATES:
        apps.get_model("sources", "SearchTemplate").objects.create(name=name, url=url, pictures=pictures)


class Migration(migrations.Migration):
    dependencies = [("sources", "0001_initial")]
    operations = [migrations.RunPython(add_templates)]
