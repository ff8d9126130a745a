from django.urls import path

from webapp.sources import pasting, views

urlpatterns = [
    path("sources", views.sources, name="sources"),
    path("sources.opml", views.opml, name="opml"),
    path("paste", pasting.paste, name="paste"),
]
