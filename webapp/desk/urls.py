from django.urls import path

from webapp.desk import front_page, stances_page, story_page

urlpatterns = [
    path("desk", front_page.desk, name="desk"),
    path("desk/stories/<int:key>", story_page.story, name="desk-story"),
    path("desk/stances/<slug:key>", stances_page.stances, name="desk-stances"),
]
