import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Debate",
            fields=[
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("subject", models.CharField(max_length=400)),
                (
                    "stage",
                    models.SmallIntegerField(
                        choices=[
                            (0, "asked for"),
                            (1, "the best matches read by the small model"),
                            (2, "all read by the small model"),
                            (3, "all read by the large model"),
                        ],
                        default=0,
                    ),
                ),
                ("wanted", models.DateTimeField(db_index=True)),
                ("read_ahead", models.BooleanField(default=False, help_text="Nobody has asked for it yet.")),
                ("total", models.IntegerField(help_text="All the matches; `opinions` holds the best of them.")),
                ("opinions", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SideAnswer",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "subject", "model", "sentence_id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("subject", models.CharField(max_length=400)),
                ("model", models.CharField(max_length=40)),
                ("against", models.FloatField()),
                ("in_favour", models.FloatField()),
                (
                    "sentence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.sentence"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Grouping",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.SmallIntegerField(
                        choices=[
                            (0, "asked for"),
                            (1, "the best matches read by the small model"),
                            (2, "all read by the small model"),
                            (3, "all read by the large model"),
                        ]
                    ),
                ),
                (
                    "stances",
                    models.JSONField(help_text="`analysis.stances.grouping.Stance`s whose members are sentence ids."),
                ),
                ("other", models.JSONField()),
                (
                    "debate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="groupings", to="stances.debate"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("debate"), models.F("stage"), name="one_grouping_a_stage")
                ],
            },
        ),
    ]
