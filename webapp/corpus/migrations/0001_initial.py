import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Collection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("name", models.CharField(max_length=100, unique=True)),
                (
                    "keep_days",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave it empty to keep everything.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(36500),
                        ],
                        verbose_name="drop articles after so many days",
                    ),
                ),
                ("is_sample", models.BooleanField(default=False, editable=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "columns",
                    models.JSONField(
                        default=dict, editable=False, help_text="The values of each column, or null if many."
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=2000, unique=True)),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("domain", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("outlet", models.CharField(max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Article",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("given_id", models.CharField(db_index=True, max_length=500, verbose_name="imported id")),
                ("fingerprint", models.CharField(db_index=True, editable=False, max_length=32)),
                ("title", models.TextField(blank=True)),
                ("url", models.CharField(blank=True, db_index=True, max_length=2000)),
                ("source", models.TextField(blank=True)),
                ("outlet", models.CharField(blank=True, db_index=True, max_length=200)),
                ("authors", models.TextField(blank=True)),
                ("published", models.CharField(blank=True, max_length=200)),
                (
                    "day",
                    models.DateField(
                        blank=True, help_text="The day where it was published; empty if not credible.", null=True
                    ),
                ),
                ("entity", models.CharField(blank=True, db_index=True, max_length=500)),
                ("rating", models.FloatField(blank=True, null=True)),
                ("stored", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.SmallIntegerField(
                        choices=[
                            (0, "waiting to be read"),
                            (1, "waiting for a story"),
                            (2, "waiting to be indexed"),
                            (3, "searchable"),
                            (4, "failed"),
                        ],
                        default=0,
                    ),
                ),
                (
                    "revision",
                    models.IntegerField(default=0, help_text="Rises with each change, so that stale work is dropped."),
                ),
                ("attempts", models.SmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("indexed", models.DateTimeField(blank=True, null=True)),
                ("language", models.CharField(blank=True, max_length=8)),
                (
                    "writer",
                    models.CharField(
                        blank=True, help_text="The author, where the byline leaves no doubt.", max_length=200
                    ),
                ),
                ("genre", models.CharField(blank=True, max_length=10)),
                ("opinionated", models.FloatField(default=0)),
                ("lean", models.FloatField(default=0)),
                ("opinions", models.IntegerField(default=0)),
                ("title_opinion", models.FloatField(default=0)),
                ("snippet_ids", models.JSONField(blank=True, default=list)),
                (
                    "fact_id",
                    models.BigIntegerField(
                        blank=True, help_text="The plain sentence that best says what happened.", null=True
                    ),
                ),
                (
                    "sides",
                    models.JSONField(
                        blank=True, default=dict, help_text="The author's own [for, against] by concept key."
                    ),
                ),
                (
                    "found",
                    models.JSONField(
                        blank=True, help_text="What the model said, once people have labelled it.", null=True
                    ),
                ),
                ("picture_url", models.CharField(blank=True, db_index=True, max_length=2000)),
                (
                    "found_story",
                    models.BigIntegerField(
                        blank=True, db_index=True, help_text="Before any editor moved it.", null=True
                    ),
                ),
                ("vector", models.BinaryField(default=b"")),
                ("terms", models.BinaryField(default=b"")),
                ("extra", models.JSONField(blank=True, default=dict, verbose_name="other columns")),
                ("text", models.TextField()),
                (
                    "original",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="corpus.article",
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="articles", to="corpus.collection"
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="corpus.picture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Concept",
            fields=[
                ("key", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("label", models.CharField(max_length=200)),
                (
                    "surname",
                    models.CharField(blank=True, db_index=True, help_text="Of a person's full name.", max_length=200),
                ),
                ("articles", models.IntegerField(default=0)),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="shown as")),
                (
                    "status",
                    models.CharField(
                        blank=True, choices=[("approved", "approved"), ("blocked", "blocked")], max_length=10
                    ),
                ),
                (
                    "kept_apart",
                    models.BooleanField(default=False, help_text="Never join it to another concept automatically."),
                ),
                ("added", models.BooleanField(default=False)),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="corpus.concept",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CopyMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.BigIntegerField(db_index=True)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.article"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sentence",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("text", models.TextField()),
                ("kind", models.CharField(max_length=12)),
                ("opinion", models.FloatField()),
                ("reported", models.FloatField()),
                ("standalone", models.FloatField()),
                ("time", models.CharField(max_length=8)),
                ("tone", models.CharField(max_length=8)),
                ("valence", models.FloatField()),
                ("speaker", models.CharField(blank=True, max_length=200)),
                ("concepts", models.JSONField(default=list, help_text="`analysis.findings.Mention`s, as lists.")),
                (
                    "repeated",
                    models.BooleanField(default=False, help_text="A wire copy's sentence that its original has too."),
                ),
                (
                    "found",
                    models.JSONField(
                        help_text="What the model said, where people's labels have replaced it.", null=True
                    ),
                ),
                ("vector", models.BinaryField(default=b"")),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sentences", to="corpus.article"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Story",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("title", models.TextField()),
                ("first_day", models.DateField(null=True)),
                ("last_day", models.DateField(db_index=True, null=True)),
                ("size", models.IntegerField(default=0)),
                ("outlets", models.IntegerField(default=0)),
                ("opinions", models.IntegerField(default=0)),
                (
                    "subject",
                    models.CharField(
                        help_text="The key of the concept most disputed in it.", max_length=300, null=True
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stories", to="corpus.collection"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "stories",
            },
        ),
        migrations.AddField(
            model_name="article",
            name="story",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="articles",
                to="corpus.story",
            ),
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("one", models.CharField(max_length=300)),
                ("other", models.CharField(db_index=True, max_length=300)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.article"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("one"), models.F("other"), models.F("article"), name="stated_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["state", "id"], name="corpus_arti_state_a62604_idx"),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(fields=["collection", "day"], name="corpus_arti_collect_50b801_idx"),
        ),
    ]
