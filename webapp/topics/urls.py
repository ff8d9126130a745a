from django.urls import path

from webapp.topics import views

urlpatterns = [path("topics", views.topics, name="topics"), path("topics/<int:key>", views.topic, name="topic")]
