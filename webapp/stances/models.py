from django.db import models

from webapp.corpus.models import Sentence
from webapp.jobs.models import Claimable


class SideAnswer(models.Model):
    """What one side model said of one opinion and one subject."""

    pk = models.CompositePrimaryKey("subject", "model", "sentence_id")
    subject = models.CharField(max_length=400)
    model = models.CharField(max_length=40)
    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="+")
    against = models.FloatField()
    in_favour = models.FloatField()

    def __str__(self) -> str:
        return f"{self.sentence_id} on {self.subject}"


class Stage(models.IntegerChoices):
    ASKED = 0, "asked for"
    DRAFTED = 1, "the best matches read by the small model"
    READ = 2, "all read by the small model"
    CHECKED = 3, "all read by the large model"


class Debate(Claimable):
    """A subject and a fixed set of opinions. When the matches change, it is another debate."""

    key = models.CharField(max_length=32, primary_key=True)
    subject = models.CharField(max_length=400)
    stage = models.SmallIntegerField(choices=Stage, default=Stage.ASKED)
    wanted = models.DateTimeField(db_index=True)
    read_ahead = models.BooleanField(default=False, help_text="Nobody has asked for it yet.")
    total = models.IntegerField(help_text="All the matches; `opinions` holds the best of them.")
    opinions = models.JSONField()

    def __str__(self) -> str:
        return self.subject


class Grouping(models.Model):
    """A debate's stances at one stage. It never changes, so no page rearranges itself."""

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="groupings")
    stage = models.SmallIntegerField(choices=Stage)
    stances = models.JSONField(help_text="`analysis.stances.grouping.Stance`s whose members are sentence ids.")
    other = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("debate", "stage", name="one_grouping_a_stage")]

    def __str__(self) -> str:
        return f"{self.debate_id} at stage {self.stage}"
