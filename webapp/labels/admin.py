from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from webapp.accounts.roles import signed_in
from webapp.corpus.models import Collection
from webapp.corpus.scope import collections_in_scope
from webapp.importing.files import unpack
from webapp.labels import labelling, queue
from webapp.labels.cards import cards
from webapp.labels.exchange import COLUMNS, import_labels, label_rows
from webapp.labels.models import Label
from webapp.labels.views import relabels
from webapp.searching.exports import download

MAX_FILE_BYTES = 20 * 2**20


class Conflicts(admin.SimpleListFilter):
    title = parameter_name = "conflicts"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "People disagree")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Label]) -> QuerySet[Label]:
        return labelling.disputed(queryset).order_by("article", "ref", "field") if self.value() else queryset


@admin.register(Label)
class LabelAdmin(admin.ModelAdmin[Label]):
    change_list_template = "labels/list.html"
    list_display = ["text", "field", "concept", "value", "author", "made"]
    list_filter = [Conflicts, "field", "author"]
    search_fields = ["text"]
    actions = ["as_csv", "as_json_lines"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Label) -> None:
        labelling.take_back(Label.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Label]) -> None:
        labelling.take_back(queryset)

    @admin.action(description="Export as CSV")
    def as_csv(self, request: HttpRequest, queryset: QuerySet[Label]) -> StreamingHttpResponse:
        return download("labels", "csv", COLUMNS, label_rows(queryset))

    @admin.action(description="Export as JSON Lines")
    def as_json_lines(self, request: HttpRequest, queryset: QuerySet[Label]) -> StreamingHttpResponse:
        return download("labels", "jsonl", COLUMNS, label_rows(queryset))

    def get_urls(self) -> list[Any]:
        pages = {"queue": self.queue, "import": self.upload}
        own = [
            path(f"{name}/", self.admin_site.admin_view(relabels(view)), name=f"label-{name}")
            for name, view in pages.items()
        ]
        return own + super().get_urls()

    def queue(self, request: HttpRequest) -> HttpResponse:
        name, skip = request.GET.get("collection", ""), request.GET.get("skip", "")
        passed = int(skip) if skip.isdecimal() and len(skip) < 7 else 0
        context = {
            "title": "Labelling queue",
            "cards": cards(queue.next_sentences(collections_in_scope(name), passed)),
            "collections": Collection.objects.all(),
            "skip": passed,
        }
        return render(request, "labels/queue.html", self.admin_site.each_context(request) | context)

    def upload(self, request: HttpRequest) -> HttpResponse:
        file = request.FILES.get("file")
        if file and (file.size or 0) <= MAX_FILE_BYTES:
            stored, problems = import_labels(unpack(str(file.name), file.read()), signed_in(request).username)
            messages.success(request, f"{stored:,} labels stored, {len(problems):,} rows left out.")
            for problem in problems[:20]:
                messages.warning(request, problem)
        else:
            messages.error(request, f"Choose a file of up to {MAX_FILE_BYTES >> 20} MiB.")
        return redirect("admin:labels_label_changelist")
