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
            name="Check",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("field", models.CharField(max_length=10)),
                ("made", models.DateTimeField(auto_now_add=True)),
                ("total", models.IntegerField()),
                ("sample", models.JSONField(help_text="The model's answer for each ref, when the sample was drawn.")),
                ("answers", models.JSONField(default=dict, help_text="By person, and then by ref.")),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ref", models.CharField(max_length=40, unique=True)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.article"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "ref",
                    models.CharField(
                        blank=True, db_index=True, help_text="The sentence's; empty for a genre.", max_length=40
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "field",
                    models.CharField(
                        choices=[
                            ("kind", "kind"),
                            ("standalone", "standalone"),
                            ("time", "time"),
                            ("tone", "tone"),
                            ("side", "side"),
                            ("speaker", "speaker"),
                            ("genre", "genre"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "concept",
                    models.CharField(
                        blank=True, db_index=True, help_text="The key of a side's concept.", max_length=300
                    ),
                ),
                ("value", models.CharField(blank=True, max_length=200)),
                ("author", models.CharField(max_length=150)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="labels", to="corpus.article"
                    ),
                ),
            ],
            options={
                "ordering": ["made", "id"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("article"),
                        models.F("ref"),
                        models.F("field"),
                        models.F("concept"),
                        models.F("author"),
                        name="one_word_each",
                    )
                ],
            },
        ),
    ]
