from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from analysis.comparing import ENOUGH_LABELS
from analysis.labels import KINDS
from analysis.shares import Share
from webapp.corpus.progress import import_progress
from webapp.errors import Refusal
from webapp.jobs.queues import IMPORTS
from webapp.retraining.models import Version
from webapp.retraining.serving import activate, doubt_about, roll_back


@admin.register(Version)
class VersionAdmin(admin.ModelAdmin[Version]):
    list_display = ["__str__", "way", "made", "state", "verdict", "is_live"]
    fields = ["collection", "way", "weak_labels", "base", "language"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Version]:
        return Version.objects.defer("weights").select_related("collection").order_by("-id")

    def verdict(self, version: Version) -> str:
        return str(version.report.get("verdict", ""))

    def has_delete_permission(self, request: HttpRequest, obj: Version | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.is_live)

    def response_add(self, request: HttpRequest, obj: Version, post_url_continue: Any = None) -> HttpResponse:
        transaction.on_commit(IMPORTS.nudge)
        return redirect("admin:retraining_version_change", obj.pk)

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        version = get_object_or_404(self.get_queryset(request), pk=object_id if object_id.isdecimal() else 0)
        if request.method == "POST":
            try:
                if request.POST.get("action") == "activate":
                    activate(version, regardless="regardless" in request.POST)
                elif version.is_live:
                    roll_back(version.collection)
            except Refusal as refusal:
                messages.error(request, str(refusal))
            return redirect(request.path)
        context = {
            "title": str(version).capitalize(),
            "version": version,
            "scores": [
                (head, Share(old, count), Share(new, count))
                for head, count, old, new in version.report.get("scores", [])
            ],
            "doubt": version.report and not version.is_live and doubt_about(version),
            "kinds": KINDS,
            "enough": ENOUGH_LABELS,
            "progress": import_progress(),
        }
        return render(request, "retraining/version.html", self.admin_site.each_context(request) | context)
