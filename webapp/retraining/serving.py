"""Which reader serves a collection, and the switch from one to another."""

import os

from django.conf import settings
from django.db import transaction

from analysis.language import ENGLISH
from analysis.models.catalog import READER, ModelSpec
from webapp.corpus.indexing import send_back
from webapp.corpus.models import Collection, State
from webapp.errors import Refusal
from webapp.jobs.queues import IMPORTS
from webapp.retraining.models import Version


def live_version(collection: int) -> Version | None:
    return Version.objects.filter(collection=collection, is_live=True).defer("weights").first()


def reader_of(version: Version | None) -> ModelSpec:
    if version is None:
        return READER
    path = settings.DATA / "models" / f"reader-{version.pk}-{version.digest}.safetensors"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        (partial := path.with_suffix(f".{os.getpid()}")).write_bytes(version.weights)
        partial.replace(path)
    return ModelSpec("reader", version.base, version.revision, file=path, language=version.language or ENGLISH)


def doubt_about(version: Version) -> str:
    """Why it should not go live without a second thought, if there is a reason."""
    if version.compared_with != live_version(version.collection_id):
        return "It was compared with a model that is no longer the live one."
    return {
        "worse": "It is worse than the live model.",
        "unknown": "There are too few labels to judge it.",
    }.get(version.report["verdict"], "")


def activate(version: Version, regardless: bool = False) -> None:
    if version.state != Version.State.READY or version.is_live:
        raise Refusal("Only a trained version that is not live yet can be activated.")
    if (doubt := doubt_about(version)) and not regardless:
        raise Refusal(f"{doubt} It was not activated.")
    Version.objects.filter(pk=version.pk).update(replaced=live_version(version.collection_id))
    _switch(version.collection, version)


def roll_back(collection: Collection) -> None:
    if (live := live_version(collection.pk)) is None:
        raise Refusal(f"“{collection}” has the shipped model already.")
    _switch(collection, live.replaced)


@transaction.atomic
def _switch(collection: Collection, version: Version | None) -> None:
    """Each article keeps its place in the index until it has been read again."""
    collection.versions.update(is_live=False)
    if version:
        collection.versions.filter(pk=version.pk).update(is_live=True)
    send_back(collection.articles.all(), State.WAITING)
    transaction.on_commit(IMPORTS.nudge)
