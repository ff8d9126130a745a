from django.db import models
from django.utils import timezone

from webapp.jobs.models import Claimable


class Host(Claimable):
    """Claimed for the length of a request, so that a host gets one at a time from the whole install."""

    name = models.CharField(max_length=255, primary_key=True, help_text="As in a URL, without the port.")
    allow_private = models.BooleanField("may be fetched although it is on a private network", default=False)
    not_before = models.DateTimeField(null=True, blank=True, help_text="The host asked us to wait until then.")
    robots = models.JSONField(
        default=dict, editable=False, help_text="By origin: when robots.txt was read, and its text."
    )

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        self.name = self.name.strip().lower()


class PictureJob(Claimable):
    url = models.CharField(max_length=2000, unique=True)
    not_before = models.DateTimeField(default=timezone.now)
    failed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.url
