from django.urls import path

from webapp.corpus import views

urlpatterns = [
    path("articles/<int:key>", views.article, name="article"),
    path("progress", views.progress, name="progress"),
]
