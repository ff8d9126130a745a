from django.db import models
from django.urls import reverse

from webapp.corpus.models import Article, Collection
from webapp.jobs.models import Claimable


class Import(Claimable):
    """One upload or one path given to `ingest`, kept so that it can be undone."""

    class State(models.TextChoices):
        PREVIEW = "preview", "waiting for you to start it"
        QUEUED = "queued", "being stored"
        STORED = "stored", "stored"
        FAILED = "failed", "failed"
        UNDOING = "undoing", "being undone"
        UNDONE = "undone", "undone"

    name = models.TextField()
    started = models.DateTimeField(auto_now_add=True)
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="imports")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    columns = models.JSONField(default=dict, help_text="The column that the user chose for each field.")
    date_order = models.CharField(max_length=12, blank=True)
    attempts = models.SmallIntegerField(default=0)
    counts = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    problems = models.JSONField(default=list)
    content = models.BinaryField(default=b"", help_text="An upload, until it is stored. Any host's worker can read it.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])


class Effect(models.Model):
    """An import added this article, or corrected it from what `before` holds."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="effects")
    article = models.ForeignKey(Article, models.CASCADE, related_name="effects")
    before = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.source_id} on {self.article_id}"
