from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from webapp.install.models import Install


@admin.register(Install)
class InstallAdmin(admin.ModelAdmin[Install]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
