from hashlib import blake2b
from unicodedata import normalize

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from analysis.labels import OPINION_KINDS
from webapp.jobs.models import Claimable

# A sentence's id is its article's id times this, plus its place from 1. So ids do not depend on
# which worker came first, and the multiple itself is free for the article's own index record.
IDS_PER_ARTICLE = 100_000
MAX_FACET_COLUMNS = 20


class Collection(Claimable):
    """Claimed by the worker that is placing its articles in stories, which is done in order."""

    name = models.CharField(max_length=100, unique=True)
    keep_days = models.PositiveIntegerField(
        "drop articles after so many days",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(36_500)],
        help_text="Leave it empty to keep everything.",
    )
    is_sample = models.BooleanField(default=False, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    columns = models.JSONField(default=dict, editable=False, help_text="The values of each column, or null if many.")
    news = models.IntegerField(default=0, editable=False, help_text="Batches indexed since `caught_up` was last sent.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Story(models.Model):
    """Articles on one event. It has the id of the article that began it."""

    id = models.BigIntegerField(primary_key=True)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="stories")
    title = models.TextField()
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True, db_index=True)
    size = models.IntegerField(default=0)
    outlets = models.IntegerField(default=0)
    opinions = models.IntegerField(default=0)
    subject = models.CharField(max_length=300, null=True, help_text="The key of the concept most disputed in it.")  # noqa: DJ001

    class Meta:
        verbose_name_plural = "stories"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("story", args=[self.pk])


class Picture(models.Model):
    """Our own small copy, so that readers' browsers call no third party."""

    url = models.CharField(max_length=2000, unique=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return self.url


class State(models.IntegerChoices):
    WAITING = 0, "waiting to be read"
    READ = 1, "waiting for a story"
    PLACED = 2, "waiting to be indexed"
    READY = 3, "searchable"
    FAILED = 4, "failed"


def facet_value(column: str, value: object) -> str:
    """A column's "North", "north " and "north." are one value. An entity's name keeps its capitals."""
    plain = " ".join(normalize("NFKC", str(value)).split())
    return plain if column == "entity" else plain.casefold().rstrip(".")


class Article(Claimable):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="articles")
    given_id = models.CharField("imported id", max_length=500, db_index=True)
    fingerprint = models.CharField(max_length=32, db_index=True, editable=False)
    title = models.TextField(blank=True)
    url = models.CharField(max_length=2000, blank=True, db_index=True)
    source = models.TextField(blank=True)
    outlet = models.CharField(max_length=200, blank=True, db_index=True)
    authors = models.TextField(blank=True)
    published = models.CharField(max_length=200, blank=True)
    day = models.DateField(null=True, blank=True, help_text="The day where it was published; empty if not credible.")
    entity = models.CharField(max_length=500, blank=True, db_index=True)
    rating = models.FloatField(null=True, blank=True)

    stored = models.DateTimeField(auto_now_add=True)
    state = models.SmallIntegerField(choices=State, default=State.WAITING)
    revision = models.IntegerField(default=0, help_text="Rises with each change, so that stale work is dropped.")
    attempts = models.SmallIntegerField(default=0)
    error = models.TextField(blank=True)
    indexed = models.DateTimeField(null=True, blank=True)

    language = models.CharField(max_length=8, blank=True)
    writer = models.CharField(max_length=200, blank=True, help_text="The author, where the byline leaves no doubt.")
    genre = models.CharField(max_length=10, blank=True)
    opinionated = models.FloatField(default=0)
    lean = models.FloatField(default=0)
    opinions = models.IntegerField(default=0)
    title_opinion = models.FloatField(default=0)
    snippet_ids = models.JSONField(default=list, blank=True)
    fact_id = models.BigIntegerField(
        null=True, blank=True, help_text="The plain sentence that best says what happened."
    )
    sides = models.JSONField(default=dict, blank=True, help_text="The author's own [for, against] by concept key.")
    found = models.JSONField(null=True, blank=True, help_text="What the model said, once people have labelled it.")
    picture_url = models.CharField(max_length=2000, blank=True, db_index=True)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    found_story = models.BigIntegerField(null=True, blank=True, db_index=True, help_text="Before any editor moved it.")
    story = models.ForeignKey(Story, models.SET_NULL, null=True, blank=True, related_name="articles")
    original = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="copies")

    # The long columns come last: SQLite reads a row only as far as the columns asked for.
    vector = models.BinaryField(default=b"")
    terms = models.BinaryField(default=b"")
    extra = models.JSONField("other columns", default=dict, blank=True)
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["state", "id"]), models.Index(fields=["collection", "day"])]

    def __str__(self) -> str:
        return self.title or self.entity or "Untitled"

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.pk])

    @property
    def columns(self) -> dict[str, str]:
        """The user's own short values, which can serve as facets."""
        given = {"entity": self.entity, "rating": self.rating and f"{self.rating:g}"} | dict(sorted(self.extra.items()))
        plain = {
            name: facet_value(name, value) for name, value in given.items() if isinstance(value, str | int | float)
        }
        usable = [pair for pair in plain.items() if pair[1] and len("".join(pair)) <= 150 and "=" not in pair[0]]
        return dict(usable[:MAX_FACET_COLUMNS])

    @property
    def link(self) -> str:
        """The URL, if it is one that a page may link to."""
        return self.url if self.url.lower().startswith(("http://", "https://")) else ""


LONG_COLUMNS = ("text", "extra", "terms", "vector")


def sentence_ref(article: int, text: str) -> str:
    """Names a sentence by its words, so that it holds through corrections and new models."""
    return f"{article}-{blake2b(text.encode(), digest_size=5).hexdigest()}"


class Sentence(models.Model):
    id = models.BigIntegerField(primary_key=True)
    article = models.ForeignKey(Article, models.CASCADE, related_name="sentences")
    start = models.IntegerField()
    end = models.IntegerField()
    text = models.TextField()
    kind = models.CharField(max_length=12)
    opinion = models.FloatField()
    reported = models.FloatField()
    standalone = models.FloatField()
    time = models.CharField(max_length=8)
    tone = models.CharField(max_length=8)
    valence = models.FloatField()
    speaker = models.CharField(max_length=200, blank=True)
    concepts = models.JSONField(default=list, help_text="`analysis.findings.Mention`s, as lists.")
    repeated = models.BooleanField(default=False, help_text="A wire copy's sentence that its original has too.")
    found = models.JSONField(null=True, help_text="What the model said, where people's labels have replaced it.")
    vector = models.BinaryField(default=b"")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{reverse('article', args=[self.article_id])}#at-{self.start}"

    @property
    def ref(self) -> str:
        return sentence_ref(self.article_id, self.text)

    @property
    def is_opinion(self) -> bool:
        return self.kind in OPINION_KINDS

    @property
    def voice(self) -> str:
        """Who holds it. What an outlet quotes is never the outlet's own voice."""
        if self.kind == "reported":
            return self.speaker or f"someone quoted in article {self.article_id}"
        return self.article.writer or self.article.outlet or f"the writer of article {self.article_id}"


class Concept(models.Model):
    key = models.CharField(max_length=300, primary_key=True)
    label = models.CharField(max_length=200)
    surname = models.CharField(max_length=200, blank=True, db_index=True, help_text="Of a person's full name.")
    articles = models.IntegerField(default=0)

    # What admins decided.
    APPROVED, BLOCKED = "approved", "blocked"
    name = models.CharField("shown as", max_length=200, blank=True)
    status = models.CharField(max_length=10, blank=True, choices={APPROVED: APPROVED, BLOCKED: BLOCKED})
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    kept_apart = models.BooleanField(default=False, help_text="Never join it to another concept automatically.")
    added = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name or self.label


class Alias(models.Model):
    """An article says that two concept keys are one thing."""

    one = models.CharField(max_length=300)
    other = models.CharField(max_length=300, db_index=True)
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("one", "other", "article", name="stated_once")]

    def __str__(self) -> str:
        return f"{self.one} is {self.other}"


class Site(models.Model):
    """The one name under which a web site's articles are counted."""

    domain = models.CharField(max_length=255, primary_key=True)
    outlet = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.domain


class CopyMark(models.Model):
    """A few sentence hashes of each original, by which its wire copies find it."""

    value = models.BigIntegerField(db_index=True)
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.value)
