import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SearchTemplate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True)),
                (
                    "url",
                    models.CharField(
                        help_text="With {query} for the words, {tags} for them with commas between, or {slug} with hyphens.",
                        max_length=1000,
                    ),
                ),
                (
                    "pictures",
                    models.BooleanField(
                        default=False, help_text="Its items are pictures, so their pages are not fetched."
                    ),
                ),
                ("enabled", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("url", models.CharField(max_length=2000)),
                ("title", models.CharField(blank=True, max_length=300)),
                (
                    "subject",
                    models.CharField(blank=True, help_text="What it searches for, if it is a search.", max_length=300),
                ),
                ("pictures", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("not_before", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "validators",
                    models.JSONField(default=dict, help_text="The headers of the next conditional request."),
                ),
                ("last_success", models.DateTimeField(blank=True, null=True)),
                ("failures", models.IntegerField(default=0)),
                ("last_error", models.TextField(blank=True)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="feeds", to="corpus.collection"
                    ),
                ),
                (
                    "story",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="corpus.story",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("key", models.CharField(max_length=32)),
                ("digest", models.CharField(max_length=32)),
                ("seen", models.DateTimeField(auto_now_add=True)),
                ("not_before", models.DateTimeField(db_index=True, help_text="Empty once it is stored.", null=True)),
                ("cells", models.JSONField(default=dict, help_text="What the feed said, until it is stored.")),
                ("note", models.TextField(blank=True, help_text="Why its full text could not be had.")),
                (
                    "article",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="corpus.article"
                    ),
                ),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="sources.feed"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="feed",
            constraint=models.UniqueConstraint(models.F("collection"), models.F("url"), name="followed_once"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(models.F("feed"), models.F("key"), name="listed_once"),
        ),
    ]
