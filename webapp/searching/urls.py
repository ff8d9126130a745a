from django.urls import path

from webapp.searching import views

urlpatterns = [
    path("search", views.search, name="search"),
    path("search.csv", views.export_csv, name="export-csv"),
]
