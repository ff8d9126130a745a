from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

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
    "labels",
    "operations",
    "reviews",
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
    path("favicon.ico", RedirectView.as_view(url=static("icon.svg"))),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
handler500 = "webapp.install.failures.server_error"
