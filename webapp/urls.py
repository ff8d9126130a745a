from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Standpoints"

urlpatterns = [
    path("", include("webapp.accounts.urls")),
    path("", include("webapp.corpus.urls")),
    path("", include("webapp.searching.urls")),
    path("", include("webapp.stances.urls")),
    path("", include("webapp.stories.urls")),
    path("", include("webapp.debate.urls")),
    path("", include("webapp.desk.urls")),
    path("", include("webapp.voices.urls")),
    path("", include("webapp.fetching.urls")),
    path("admin/", admin.site.urls),
]
