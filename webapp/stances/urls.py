from django.urls import path

from webapp.stances import views

urlpatterns = [
    path("stances/<slug:key>", views.stances, name="stances"),
    path("stances/<slug:key>/<slug:part>/<int:stage>", views.better_grouping, name="better-grouping"),
]
