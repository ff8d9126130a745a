import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Host",
            fields=[
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "name",
                    models.CharField(
                        help_text="As in a URL, without the port.", max_length=255, primary_key=True, serialize=False
                    ),
                ),
                (
                    "allow_private",
                    models.BooleanField(
                        default=False, verbose_name="may be fetched although it is on a private network"
                    ),
                ),
                (
                    "not_before",
                    models.DateTimeField(blank=True, help_text="The host asked us to wait until then.", null=True),
                ),
                (
                    "robots",
                    models.JSONField(
                        default=dict, editable=False, help_text="By origin: when robots.txt was read, and its text."
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PictureJob",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("claimed_by", models.CharField(blank=True, editable=False, max_length=200)),
                ("url", models.CharField(max_length=2000, unique=True)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("failed", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
