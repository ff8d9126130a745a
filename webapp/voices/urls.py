from django.urls import re_path

from webapp.voices import views

urlpatterns = [re_path(r"^(?P<role>outlet|author|speaker)$", views.voice, name="voice")]
