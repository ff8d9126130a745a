from django.urls import path

from webapp.debate import views

urlpatterns = [
    path("debate", views.debate, name="debate"),
    path("debate/<slug:key>", views.state, name="debate-state"),
    path("advocate", views.advocate, name="advocate"),
    path("advocate/<slug:key>", views.advocate_answer, name="advocate-answer"),
    path("briefing", views.briefing, name="briefing"),
]
