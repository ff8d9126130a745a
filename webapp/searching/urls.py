from django.urls import path, re_path

from webapp.searching import views

urlpatterns = [
    path("search", views.search, name="search"),
    re_path(r"^search\.(?P<ending>csv|xlsx|jsonl)$", views.export, name="export"),
    path("complete", views.complete, name="complete"),
]
