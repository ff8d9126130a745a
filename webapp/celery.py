"""The Celery application: `celery -A webapp worker`."""

from celery import Celery

app = Celery("standpoints", include=["webapp.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
