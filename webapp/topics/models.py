from django.db import models

from webapp.corpus.models import Article, Collection


class Topic(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="topics")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="subtopics")
    name = models.CharField(max_length=300)
    fitted_size = models.IntegerField(help_text="How many articles it had when it was found.")
    centre = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """Every article is in a subtopic, and through that in a topic."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="membership")
    subtopic = models.ForeignKey(Topic, models.CASCADE, related_name="members")

    def __str__(self) -> str:
        return f"{self.article_id} in {self.subtopic_id}"
