from django.conf import settings
from django.db import models


class Sheet(models.Model):
    """The decisions about one thing: the front page, a story, or the stances on a subject."""

    FRONT, STORY, STANCES = "front", "story", "stances"

    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=400)
    version = models.IntegerField(default=0)
    draft = models.JSONField(default=dict)
    published = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint("kind", "name", name="one_sheet_a_thing")]
        default_permissions = ()
        permissions = [("curate", "Can use the editors' desk")]

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class Change(models.Model):
    """`before` and `after` hold only the entries that changed; None stands for no entry."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="changes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    made = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    before = models.JSONField()
    after = models.JSONField()
    published = models.DateTimeField(null=True)
    published_by = models.CharField(max_length=150, blank=True)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.summary
