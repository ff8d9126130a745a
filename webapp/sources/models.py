from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from webapp.corpus.models import Article, Collection, Story
from webapp.jobs.models import Claimable


class SearchTemplate(models.Model):
    """A search feed, to which each followed subject is put."""

    name = models.CharField(max_length=100, unique=True)
    url = models.CharField(
        max_length=1000,
        help_text="With {query} for the words, {tags} for them with commas between, or {slug} with hyphens.",
    )
    pictures = models.BooleanField(default=False, help_text="Its items are pictures, so their pages are not fetched.")
    enabled = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if not self.url.startswith(("http://", "https://")) or not any(
            f"{{{n}}}" in self.url for n in ("query", "tags", "slug")
        ):
            raise ValidationError(
                {"url": "It must begin with http:// or https://, and hold {query}, {tags} or {slug}."}
            )


class Feed(Claimable):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="feeds")
    url = models.CharField(max_length=2000)
    title = models.CharField(max_length=300, blank=True)
    subject = models.CharField(max_length=300, blank=True, help_text="What it searches for, if it is a search.")
    story = models.ForeignKey(Story, models.SET_NULL, null=True, blank=True, related_name="+")
    pictures = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)

    not_before = models.DateTimeField(default=timezone.now, db_index=True)
    validators = models.JSONField(default=dict, help_text="The headers of the next conditional request.")
    last_success = models.DateTimeField(null=True, blank=True)
    failures = models.IntegerField(default=0)
    last_error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("collection", "url", name="followed_once")]

    def __str__(self) -> str:
        return self.title or self.url


class Item(Claimable):
    """An entry that a feed has had. It outlives its article, so that a dropped article does not come back."""

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="items")
    key = models.CharField(max_length=32)
    digest = models.CharField(max_length=32)
    seen = models.DateTimeField(auto_now_add=True)
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")
    not_before = models.DateTimeField(null=True, db_index=True, help_text="Empty once it is stored.")
    cells = models.JSONField(default=dict, help_text="What the feed said, until it is stored.")
    note = models.TextField(blank=True, help_text="Why its full text could not be had.")

    class Meta:
        constraints = [models.UniqueConstraint("feed", "key", name="listed_once")]

    def __str__(self) -> str:
        return self.key
