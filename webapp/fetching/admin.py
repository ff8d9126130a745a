from django.contrib import admin

from webapp.fetching.models import Host


@admin.register(Host)
class HostAdmin(admin.ModelAdmin[Host]):
    list_display = ["name", "allow_private", "not_before"]
    list_filter = ["allow_private"]
    search_fields = ["name"]
