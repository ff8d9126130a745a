from django.db import models
from django.urls import reverse
from django.utils import timezone

from analysis.labels import GENRES, KINDS, TIMES, TONES
from webapp.corpus.models import Article

# The values that each field takes. A speaker is any name, or "" for nobody.
FIELDS: dict[str, tuple[str, ...] | None] = {
    "kind": KINDS,
    "standalone": ("yes", "no"),
    "time": TIMES,
    "tone": TONES,
    "side": ("against", "neither", "for"),
    "speaker": None,
    "genre": GENRES,
}


class Label(models.Model):
    """One person's word on one thing. Where people disagree, all labels are kept and the latest counts."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="labels")
    ref = models.CharField(max_length=40, blank=True, db_index=True, help_text="The sentence's; empty for a genre.")
    text = models.TextField(blank=True)
    field = models.CharField(max_length=10, choices={name: name for name in FIELDS})
    concept = models.CharField(max_length=300, blank=True, db_index=True, help_text="The key of a side's concept.")
    value = models.CharField(max_length=200, blank=True)
    author = models.CharField(max_length=150)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["made", "id"]
        constraints = [models.UniqueConstraint("article", "ref", "field", "concept", "author", name="one_word_each")]

    def __str__(self) -> str:
        return f"{self.field} {self.concept}".strip() + f": {self.value}"


class Flag(models.Model):
    """A reader thinks that this sentence is labelled wrongly."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    ref = models.CharField(max_length=40, unique=True)

    def __str__(self) -> str:
        return self.ref


class Check(models.Model):
    """A random sample of a search, for two people to label without seeing the model's answer."""

    name = models.TextField()
    field = models.CharField(max_length=10)
    made = models.DateTimeField(auto_now_add=True)
    total = models.IntegerField()
    sample = models.JSONField(help_text="The model's answer for each ref, when the sample was drawn.")
    answers = models.JSONField(default=dict, help_text="By person, and then by ref.")

    def __str__(self) -> str:
        return f"{self.field} of {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("check", args=[self.pk])
