from django.urls import path

from webapp.fetching.pictures import picture

urlpatterns = [path("pictures/<int:key>.jpg", picture, name="picture")]
