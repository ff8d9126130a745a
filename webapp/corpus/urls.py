from django.urls import path

from webapp.corpus.progress import progress

urlpatterns = [path("progress", progress, name="progress")]
