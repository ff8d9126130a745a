from django.urls import path, re_path

from webapp.shelf import feeds, views

urlpatterns = [
    path("shelf", views.shelf, name="shelf"),
    path("feeds/<slug:token>.atom", feeds.feed, name="feed"),
    path("freeze", views.freeze, name="freeze"),
    path("frozen/<slug:key>", views.frozen, name="frozen"),
    re_path(r"^frozen/(?P<key>\w+)\.(?P<ending>csv|xlsx|jsonl)$", views.frozen, name="export-frozen"),
]
