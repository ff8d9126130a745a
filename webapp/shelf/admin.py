from django.contrib import admin
from django.http import HttpRequest

from webapp.shelf.models import Frozen


@admin.register(Frozen)
class FrozenAdmin(admin.ModelAdmin[Frozen]):
    list_display = ["__str__", "made"]
    fields = readonly_fields = ("key", "made", "query_string")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
