from django.contrib import admin
from django.urls import include, path

from webapp.api.v1 import api

admin.site.site_header = admin.site.site_title = "Standpoints"

FEATURES = (
    "accounts",
    "corpus",
    "debate",
    "desk",
    "explore",
    "fetching",
    "importing",
    "searching",
    "sources",
    "shelf",
    "stances",
    "stories",
    "topics",
    "voices",
)

urlpatterns = [
    *(path("", include(f"webapp.{feature}.urls")) for feature in FEATURES),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
