from importlib.util import find_spec

from django.core.exceptions import ValidationError
from django.db import models

from webapp.corpus.models import Collection
from webapp.jobs.models import Claimable


class Version(Claimable):
    """A reader for one collection. The shipped one serves where none is live."""

    class State(models.TextChoices):
        TRAINING = "training"
        READY = "ready"
        FAILED = "failed"

    class Way(models.TextChoices):
        QUICK = "quick", "quick: refit the heads"
        FULL = "full", "full: tune the encoder too (needs the train extra)"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="versions")
    way = models.CharField(max_length=5, choices=Way, default=Way.QUICK)
    weak_labels = models.BooleanField(
        default=False, help_text="For the full way: begin with the articles whose URL or section says opinion."
    )
    base = models.CharField(
        "another base encoder", max_length=500, blank=True, help_text="For the full way: a hub name, or a folder."
    )
    language = models.CharField(
        max_length=8, blank=True, help_text="With another base: the language to read, as in “de”."
    )

    made = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.TRAINING, editable=False)
    progress = models.CharField(max_length=200, default="waiting for a worker", editable=False)
    attempts = models.SmallIntegerField(default=0, editable=False)
    is_live = models.BooleanField(default=False, editable=False)
    compared_with = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    replaced = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    report = models.JSONField(default=dict, editable=False)
    revision = models.CharField(max_length=64, editable=False)
    digest = models.CharField(max_length=16, editable=False)
    weights = models.BinaryField(default=b"", help_text="A safetensors file. In the database, it reaches every host.")

    class Meta:
        verbose_name = "model version"
        constraints = [models.UniqueConstraint("collection", condition=models.Q(is_live=True), name="one_live_reader")]

    def __str__(self) -> str:
        return f"version {self.pk} for {self.collection}"

    def clean(self) -> None:
        if self.way == self.Way.QUICK and (self.weak_labels or self.base):
            raise ValidationError("Weak labels and another base encoder need the full way.")
        if bool(self.base) != bool(self.language):
            raise ValidationError("Give another base encoder together with its language.")
        if self.way == self.Way.FULL and not find_spec("sentence_transformers"):
            raise ValidationError("The full way needs the `train` extra: pip install '.[train]'")
