from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Model, QuerySet
from django.http import HttpRequest

from webapp.corpus.indexing import send_back
from webapp.corpus.models import Article, Collection, State
from webapp.corpus.removing import remove_articles, remove_collection
from webapp.corpus.retention import too_old
from webapp.jobs.queues import IMPORTS


class RemovesArticles(admin.ModelAdmin[Any]):
    def articles_of(self, objects: Iterable[Model]) -> QuerySet[Article]:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        # Django would list each of a million sentences.
        articles = self.articles_of(objs)
        counts = {
            "articles": articles.count(),
            "labels that people gave": articles.aggregate(all=Count("labels"))["all"],
            "corrected opinion phrases": articles.aggregate(all=Count("corrections"))["all"],
        }
        return [str(each) for each in objs[:100]], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        self.delete_queryset(request, type(obj)._default_manager.filter(pk=obj.pk))


class CollectionForm(forms.ModelForm[Collection]):
    confirmed = forms.BooleanField(required=False, label="Yes, drop the articles that are older already")

    def clean(self) -> None:
        days = self.cleaned_data.get("keep_days")
        doomed = days and "keep_days" in self.changed_data and too_old(self.instance, days).count()
        if doomed and not self.cleaned_data["confirmed"]:
            self.add_error(
                "confirmed", f"{doomed:,} articles are older than that, and will be deleted within the hour."
            )


@admin.register(Collection)
class CollectionAdmin(RemovesArticles):
    form = CollectionForm
    list_display = ["name", "size", "is_sample", "created"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("articles")).order_by("name")

    @admin.display(description="articles", ordering="size")
    def size(self, collection: Any) -> int:
        return int(collection.size)

    def articles_of(self, objects: Iterable[Model]) -> QuerySet[Article]:
        return Article.objects.filter(collection__in=[each.pk for each in objects])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Collection]) -> None:
        for collection in queryset:
            remove_collection(collection)


@admin.register(Article)
class ArticleAdmin(RemovesArticles):
    list_display = ["__str__", "outlet", "day", "genre", "collection", "state", "error"]
    list_filter = ["collection", "state", "genre"]
    list_select_related = ["collection"]
    search_fields = ["title", "=given_id", "outlet"]
    actions = ["read_again"]
    fields = readonly_fields = (
        *("collection", "given_id", "title", "url", "source", "outlet", "authors", "writer", "published", "day"),
        *("entity", "rating", "extra", "state", "error", "language", "genre", "text"),
    )

    def articles_of(self, objects: Iterable[Model]) -> QuerySet[Article]:
        return Article.objects.filter(pk__in=[each.pk for each in objects])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Article]) -> None:
        remove_articles(queryset)

    @admin.action(description="Read and index again", permissions=["change"])
    def read_again(self, request: HttpRequest, queryset: QuerySet[Article]) -> None:
        send_back(queryset, State.WAITING)
        IMPORTS.nudge()
        self.message_user(request, "They are waiting to be read again.")
