"""Keeps our own small copy of the pictures that pages want to show."""

import io
import logging
from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import cache_control

from webapp.corpus.models import Article, Picture
from webapp.errors import Refusal
from webapp.fetching.models import PictureJob
from webapp.jobs.queues import FETCHING

log = logging.getLogger(__name__)

SIZE = (1000, 1000)
MAX_PIXELS = 50_000_000


def want_pictures(articles: Iterable[Article]) -> None:
    urls = {article.picture_url for article in articles if article.picture_url and not article.picture_id}
    if new := urls - set(PictureJob.objects.filter(url__in=urls, failed=True).values_list("url", flat=True)):
        PictureJob.objects.bulk_create([PictureJob(url=url) for url in new], ignore_conflicts=True)
        FETCHING.nudge(most=1)


def due() -> QuerySet[PictureJob]:
    return PictureJob.objects.filter(failed=False, not_before__lte=timezone.now())


def work_on(job: PictureJob) -> None:
    from webapp.fetching.polite import NotNow, fetch

    same = PictureJob.objects.filter(pk=job.pk)
    try:
        picture = Picture.objects.filter(url=job.url).defer("jpeg").first()
        if picture is None:
            picture, _ = Picture.objects.get_or_create(url=job.url, defaults={"jpeg": as_jpeg(fetch(job.url).body)})
    except NotNow as wait:
        same.update(not_before=wait.until)
    except Refusal as error:
        log.info("No picture from %s: %s", job.url, error)
        same.update(failed=True)
    else:
        Article.objects.filter(picture_url=job.url).update(picture=picture)
        same.delete()


def as_jpeg(content: bytes) -> bytes:
    """Drawn afresh, so that nothing but pixels is served."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise ValueError("it is too large")
            image.thumbnail(SIZE)
            ImageOps.exif_transpose(image).convert("RGB").save(copy := io.BytesIO(), "JPEG", quality=80)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Refusal(f"It is not a picture that can be shown: {error}") from None
    return copy.getvalue()


@cache_control(private=True, max_age=7 * 24 * 3600)
def picture(request: HttpRequest, key: int) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, pk=key).jpeg), content_type="image/jpeg")
