from django.db import migrations, models

import webapp.install.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Install",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "open_to_everyone",
                    models.BooleanField(
                        default=False, help_text="Let people on other machines read without signing in."
                    ),
                ),
                ("name", models.CharField(default=webapp.install.models.new_token, editable=False, max_length=48)),
                (
                    "secret_key",
                    models.CharField(default=webapp.install.models.new_token, editable=False, max_length=48),
                ),
                (
                    "first_admin_token",
                    models.CharField(default=webapp.install.models.new_token, editable=False, max_length=48),
                ),
                ("started", models.BooleanField(default=False, editable=False)),
                (
                    "index_location",
                    models.TextField(blank=True, editable=False, help_text="An index anywhere else is out of date."),
                ),
            ],
            options={
                "verbose_name": "site access",
                "verbose_name_plural": "site access",
            },
        ),
    ]
