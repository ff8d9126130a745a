from datetime import timedelta

from django.db import models
from django.utils import timezone

HEARTBEAT_SECONDS = 2
SILENCE_MEANS_DEAD = timedelta(seconds=12)


class Worker(models.Model):
    """A process that is doing jobs. A claim holds only as long as its worker's heart beats."""

    name = models.CharField(max_length=200, primary_key=True)
    queues = models.CharField(max_length=200, blank=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


def living_workers() -> models.QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=timezone.now() - SILENCE_MEANS_DEAD)


class Claimable(models.Model):
    claimed_by = models.CharField(max_length=200, blank=True, editable=False)

    class Meta:
        abstract = True
