from django.urls import path

from webapp.labels import views

urlpatterns = [
    path("labels/card/<slug:ref>", views.card, name="label-card"),
    path("labels/give", views.give, name="give-label"),
    path("labels/undo", views.undo, name="undo-label"),
    path("labels/checks", views.checks, name="checks"),
    path("labels/checks/<int:key>", views.check, name="check"),
    path("flag/<slug:ref>", views.flag, name="flag"),
]
