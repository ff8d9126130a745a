from django.contrib import admin
from django.http import HttpRequest

from webapp.api.models import Token


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    list_display = readonly_fields = ("user", "name", "made")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
