from django.urls import path

from webapp.reviews import correcting, views

urlpatterns = [
    path("reviews", views.entities, name="entities"),
    path("reviews/compare", views.compare, name="compare-entities"),
    path("reviews/of/<int:article>", views.entity_of, name="entity-of"),
    path("reviews/<int:key>", views.entity, name="entity"),
    path("reviews/<int:key>/evidence", views.evidence, name="evidence"),
    path("reviews/<int:key>/correct", correcting.correct, name="correct-graph"),
]
