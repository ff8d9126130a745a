from django.urls import path, re_path

from webapp.explore import views

urlpatterns = [
    path("concepts", views.concepts, name="concepts"),
    path("concept", views.concept, name="concept"),
    path("predictions", views.predictions, name="predictions"),
    path("lexicon", views.lexicon, name="lexicon"),
    re_path(r"^lexicon\.(?P<ending>csv|xlsx|jsonl)$", views.lexicon, name="export-lexicon"),
    path("compare", views.compare, name="compare"),
    path("like/<slug:ref>", views.more_like_this, name="like"),
]
