from django.urls import path

from webapp.importing import views

urlpatterns = [
    path("imports", views.imports, name="imports"),
    path("imports/<int:key>", views.one_import, name="import"),
    path("imports/<int:key>/rejected.csv", views.rejected_rows, name="rejected-rows"),
]
