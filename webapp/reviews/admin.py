from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from webapp.reviews.correcting import rebuild_now
from webapp.reviews.models import Correction, Entity
from webapp.reviews.work import outdate


@admin.register(Correction)
class CorrectionAdmin(admin.ModelAdmin[Correction]):
    """Corrections are made on a graph's own pages. Deleting one here undoes it."""

    list_display = ["__str__", "entity", "author", "made"]
    fields = ["kind", "wording", "other", "saying", "entity", "author"]
    list_select_related = ["entity"]
    search_fields = ["wording", "entity__name"]
    ordering = ["-id"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Correction) -> None:
        self.delete_queryset(request, Correction.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Correction]) -> None:
        entities = Entity.objects.filter(pk__in=set(queryset.values_list("entity", flat=True)))
        queryset.delete()
        outdate(entities)
        rebuild_now(entities)
