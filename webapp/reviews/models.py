from unicodedata import normalize

from django.db import models
from django.urls import reverse
from django.utils.http import urlencode

from analysis.reviews.mining import Phrase
from webapp.corpus.models import Article
from webapp.jobs.models import Claimable

SMALL_SAMPLE = 20


def entity_key(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())[:500]


class Job(Claimable):
    waiting = models.BooleanField(default=True, db_index=True)
    attempts = models.SmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True


class Entity(Job):
    """A hotel or a product. Its graph takes in its reviews of every collection but the sample."""

    key = models.CharField(max_length=500)
    is_sample = models.BooleanField()
    name = models.CharField(max_length=500)
    revision = models.IntegerField(default=0, help_text="Rises with each change, so that a stale graph is rebuilt.")

    size = models.IntegerField(default=0, help_text="The reviews that its graph rests on.")
    cut_off = models.IntegerField(default=0)
    unread = models.IntegerField(default=0, help_text="Reviews in another language.")
    rated = models.IntegerField(default=0)
    rating = models.FloatField(null=True)
    over_time = models.JSONField(null=True)
    findable = models.BinaryField(default=b"", help_text="Its commonest nodes, as `wishes.FINDABLE` records.")

    class Meta:
        verbose_name_plural = "entities"
        constraints = [models.UniqueConstraint("key", "is_sample", name="one_entity_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("entity", args=[self.pk])

    @property
    def is_small(self) -> bool:
        return self.size < SMALL_SAMPLE


class Review(Job):
    """What was mined from an article that has an entity."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="review")
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="reviews")
    fingerprint = models.CharField(max_length=32, help_text="Of the version of the article that was mined.")
    cut_off = models.BooleanField(default=False)
    found = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.article_id} of {self.entity_id}"

    @property
    def phrases(self) -> list[Phrase]:
        return [
            Phrase(tuple(sentence), tuple(opinion), aspect and tuple(aspect), *rest)
            for sentence, opinion, aspect, *rest in self.found
        ]


class StoredMeaning(models.Model):
    """What the phrase model made of a wording, so that rebuilding a graph reads only new ones."""

    id = models.BigIntegerField(primary_key=True, help_text="A hash of the model's version and the wording.")
    vector = models.BinaryField()
    chances = models.BinaryField()

    def __str__(self) -> str:
        return str(self.pk)


class Node(models.Model):
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="nodes", db_index=False)
    detail = models.SmallIntegerField()
    place = models.IntegerField(help_text="By reviews, the most first.")
    label = models.TextField()
    wording = models.TextField(help_text="Names it in addresses and corrections, which outlast a rebuild.")
    sentiment = models.CharField(max_length=8)
    category = models.TextField()
    reviews = models.IntegerField()
    rated = models.IntegerField()
    rating = models.FloatField(null=True)
    rival = models.IntegerField(null=True, help_text="The place of the node that contradicts it.")
    wordings = models.JSONField()
    evidence = models.JSONField()

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint("entity", "detail", "place", name="one_node_a_place")]

    def __str__(self) -> str:
        word = {"positive": "praise", "negative": "complaints", "neutral": "remarks"}[self.sentiment]
        return self.label if self.detail else f"{self.label}: {word}"

    def get_absolute_url(self) -> str:
        query = urlencode({"detail": str(self.detail), "opinion": f"{self.sentiment}:{self.wording}"})
        return f"{reverse('evidence', args=[self.entity_id])}?{query}"


class Edge(models.Model):
    """Both ends are places of the entity's nodes at this detail."""

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="edges", db_index=False)
    detail = models.SmallIntegerField()
    opinion = models.IntegerField()
    reason = models.IntegerField()
    support = models.IntegerField()
    evidence = models.JSONField()

    class Meta:
        ordering = ["-support", "opinion", "reason"]
        constraints = [models.UniqueConstraint("entity", "detail", "opinion", "reason", name="one_edge_a_pair")]

    def __str__(self) -> str:
        return f"{self.reason} explains {self.opinion}"


class Correction(models.Model):
    """An admin's word on a phrase, a merge or an edge. It is kept apart from what was mined, and wins over it."""

    class Kind(models.TextChoices):
        REWORD = "reword", "reworded"
        STRIKE = "strike", "is no opinion"
        MERGE = "merge", "says the same as"
        SPLIT = "split", "is kept apart"
        WRONG = "wrong", "is not explained by"
        REVERSED = "reversed", "explains"

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=10, choices=Kind)
    wording = models.TextField()
    other = models.TextField(blank=True)
    article = models.ForeignKey(Article, models.CASCADE, null=True, related_name="corrections")
    ref = models.CharField(max_length=40, blank=True, help_text="A corrected phrase's sentence.")
    saying = models.JSONField(null=True, help_text="The opinion, aspect and sentiment that replace the mined ones.")
    author = models.CharField(max_length=150)
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        other = " ".join(self.saying) if self.saying else self.other
        return f"“{self.wording}” {self.get_kind_display()}" + (f" “{other}”" if other else "")
