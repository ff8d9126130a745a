from django.urls import path

from webapp.stories import views

urlpatterns = [path("", views.home, name="home")]
