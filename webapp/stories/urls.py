from django.urls import path

from webapp.stories import article_page, views

urlpatterns = [
    path("", views.home, name="home"),
    path("stories/<int:key>", views.story, name="story"),
    path("articles/<int:key>", article_page.article, name="article"),
]
