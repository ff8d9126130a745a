import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import webapp.install.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Frozen",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("made", models.DateTimeField(auto_now_add=True)),
                ("query_string", models.TextField()),
                ("summary", models.JSONField()),
                ("rows", models.BinaryField(help_text="JSON, compressed with zlib.")),
            ],
            options={
                "verbose_name": "frozen result",
            },
        ),
        migrations.CreateModel(
            name="SavedSearch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("query_string", models.TextField()),
                (
                    "token",
                    models.CharField(
                        default=webapp.install.models.new_token,
                        help_text="Opens its feed, and only that.",
                        max_length=48,
                        unique=True,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_searches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tracked",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=300)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tracked", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(models.F("user"), models.F("key"), name="tracked_once")],
            },
        ),
    ]
