from django.conf import settings
from django.db import models
from django.urls import reverse

from webapp.install.models import new_token


class Tracked(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tracked")
    key = models.CharField(max_length=300)

    class Meta:
        constraints = [models.UniqueConstraint("user", "key", name="tracked_once")]

    def __str__(self) -> str:
        return self.key


class SavedSearch(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_searches")
    name = models.TextField()
    query_string = models.TextField()
    token = models.CharField(max_length=48, default=new_token, unique=True, help_text="Opens its feed, and only that.")

    def __str__(self) -> str:
        return self.name


class Frozen(models.Model):
    """A result as it stood, with its own copy of every quotation, so that a citation of it holds."""

    key = models.CharField(max_length=32, primary_key=True)
    made = models.DateTimeField(auto_now_add=True)
    query_string = models.TextField()
    summary = models.JSONField()
    rows = models.BinaryField(help_text="JSON, compressed with zlib.")

    class Meta:
        verbose_name = "frozen result"

    def __str__(self) -> str:
        return str(self.summary["name"])

    def get_absolute_url(self) -> str:
        return reverse("frozen", args=[self.key])
