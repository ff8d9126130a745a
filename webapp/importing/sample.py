"""The fictional collection that a new install begins with."""

from pathlib import Path

from django.db import transaction

from webapp.corpus.models import Collection
from webapp.importing.files import open_path
from webapp.importing.ingest import good_rows, store_documents
from webapp.install.models import Install

SAMPLE_FILE = Path(__file__).with_name("sample.jsonl")
SAMPLE_REVIEWS = SAMPLE_FILE.with_name("sample_reviews.jsonl")
SAMPLE_NAME = "sample"


def load_sample_into_new_install() -> None:
    """Once only, so that a removed sample stays removed."""
    with transaction.atomic():
        first_start = Install.objects.filter(pk=Install.get().pk, started=False).update(started=True)
        if not first_start or Collection.objects.exists():
            return
        sample = Collection.objects.create(name=SAMPLE_NAME, is_sample=True)
        for file in (SAMPLE_FILE, SAMPLE_REVIEWS):
            store_documents(good_rows(open_path(file), None, {}, lambda file, problem: None), sample)
