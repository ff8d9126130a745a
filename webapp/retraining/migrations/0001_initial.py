import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Version",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("quick", "quick: refit the heads"),
                            ("full", "full: tune the encoder too (needs the train extra)"),
                        ],
                        default="quick",
                        max_length=5,
                    ),
                ),
                (
                    "weak_labels",
                    models.BooleanField(
                        default=False,
                        help_text="For the full way: begin with the articles whose URL or section says opinion.",
                    ),
                ),
                (
                    "base",
                    models.CharField(
                        blank=True,
                        help_text="For the full way: a hub name, or a folder.",
                        max_length=500,
                        verbose_name="another base encoder",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="With another base: the language to read, as in “de”.", max_length=8
                    ),
                ),
                ("made", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("training", "Training"), ("ready", "Ready"), ("failed", "Failed")],
                        default="training",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("progress", models.CharField(default="waiting for a worker", editable=False, max_length=200)),
                ("attempts", models.SmallIntegerField(default=0, editable=False)),
                ("is_live", models.BooleanField(default=False, editable=False)),
                ("report", models.JSONField(default=dict, editable=False)),
                ("revision", models.CharField(editable=False, max_length=64)),
                ("digest", models.CharField(editable=False, max_length=16)),
                (
                    "weights",
                    models.BinaryField(
                        default=b"", help_text="A safetensors file. In the database, it reaches every host."
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="corpus.collection"
                    ),
                ),
                (
                    "compared_with",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="retraining.version",
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="retraining.version",
                    ),
                ),
            ],
            options={
                "verbose_name": "model version",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("collection"), condition=models.Q(("is_live", True)), name="one_live_reader"
                    )
                ],
            },
        ),
    ]
