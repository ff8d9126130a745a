from django.contrib import admin

from webapp.sources.models import SearchTemplate


@admin.register(SearchTemplate)
class SearchTemplateAdmin(admin.ModelAdmin[SearchTemplate]):
    list_display = ["name", "url", "pictures", "enabled"]
