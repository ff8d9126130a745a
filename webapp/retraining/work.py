"""Trains the versions that admins asked for, and compares each with the live reader."""

import logging
from hashlib import blake2b

from django.conf import settings
from django.db.models import QuerySet

from analysis.models.base_files import pinned_revision
from analysis.models.catalog import Array, ModelError, ModelSpec, save_adapter
from webapp.errors import Refusal
from webapp.jobs.attempts import attempt
from webapp.jobs.claims import unclaimed
from webapp.retraining.material import labelled_excerpts, weak_excerpts
from webapp.retraining.models import Version
from webapp.retraining.serving import live_version, reader_of

log = logging.getLogger(__name__)


def waiting() -> QuerySet[Version]:
    return Version.objects.filter(state=Version.State.TRAINING).order_by("id")


def pending() -> bool:
    return unclaimed(waiting()).exists()


def step() -> bool:
    return attempt(waiting(), 1, lambda one: _train_or_fail(*one), _give_up)


def _give_up(version: Version, cause: str) -> None:
    log.warning("Training %s failed: %s", version, cause)
    Version.objects.filter(pk=version.pk).update(state=Version.State.FAILED, progress=cause[:200])


def _train_or_fail(version: Version) -> None:
    try:
        _train(version, Version.objects.filter(pk=version.pk))
    except (Refusal, ModelError, ImportError) as error:
        _give_up(version, str(error))


def _train(version: Version, same: QuerySet[Version]) -> None:
    from analysis.comparing import compare

    def say(what: str) -> None:
        same.update(progress=what)

    live = live_version(version.collection_id)
    start, (taught, held_out) = reader_of(live), labelled_excerpts(version.collection)
    if not taught:
        raise Refusal("There is nothing to learn from yet. Label some sentences, in several articles.")
    say(f"learning from {sum(bool(label) for each in taught for label in each.labels):,} labelled sentences")
    (work := settings.DATA / "models" / f"training-{version.pk}.pt").parent.mkdir(exist_ok=True)
    tensors: dict[str, Array]
    if version.way == Version.Way.QUICK:
        from analysis.refitting import refit

        tensors = refit(start, taught)
    else:
        from analysis.training.tuning import tune

        if version.base:
            start = ModelSpec("reader", version.base, pinned_revision(version.base), language=version.language)
        weak = weak_excerpts(version.collection) if version.weak_labels else []
        tensors = tune(
            start, bool(version.base), weak, taught, work, lambda share: say(f"tuning the encoder: {share:.0%}")
        )

    save_adapter(file := work.with_suffix(".safetensors"), start, tensors)
    version.weights, version.base, version.revision, version.language = (
        file.read_bytes(),
        start.base,
        start.revision,
        start.language,
    )
    version.digest = blake2b(version.weights, digest_size=6).hexdigest()
    say("comparing it with the live model")
    report = compare(reader_of(live), reader_of(version), held_out or taught[:20])
    if not held_out:
        report |= {"verdict": "unknown", "labels": 0, "scores": [], "confusion": []}
    stored = {name: getattr(version, name) for name in ("weights", "base", "revision", "language", "digest")}
    same.update(**stored, report=report, compared_with=live, state=Version.State.READY, progress="done")
    for each in (work, file):
        each.unlink(missing_ok=True)
