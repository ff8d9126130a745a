from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from analysis.concepts import concept_key
from webapp.corpus.concepts import variants
from webapp.corpus.models import Concept


class NewConceptForm(forms.ModelForm[Concept]):
    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        key = concept_key(label)
        if not key or Concept.objects.filter(key=key).exists():
            raise forms.ValidationError("That concept exists already." if key else "It needs a word.")
        self.instance.key, self.instance.added, self.instance.status = key, True, Concept.APPROVED
        return label


@admin.register(Concept)
class ConceptAdmin(admin.ModelAdmin[Concept]):
    list_display = ["label", "articles", "name", "status", "merged_into"]
    list_editable = ["name"]
    list_filter = ["status"]
    list_select_related = ["merged_into"]
    ordering = ["-articles", "key"]
    search_fields = ["key", "name"]
    autocomplete_fields = ["merged_into"]
    actions = ["approve", "block", "merge"]

    def get_fields(self, request: HttpRequest, obj: Concept | None = None) -> Any:
        return (
            ["label", "joined_with", "name", "status", "merged_into", "kept_apart"] if obj else ["label", "merged_into"]
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Concept | None = None) -> Any:
        return ["label", "joined_with"] if obj else []

    def get_form(self, request: HttpRequest, obj: Concept | None = None, change: bool = False, **options: Any) -> Any:
        return super().get_form(request, obj, change, **options, **({} if obj else {"form": NewConceptForm}))

    def get_changelist_form(self, request: HttpRequest, **options: Any) -> Any:
        return super().get_changelist_form(request, widgets={"name": forms.TextInput({"aria-label": "Shown as"})})

    def joined_with(self, concept: Concept) -> str:
        return ", ".join(key for key in variants([concept.key])[concept.key].keys if key != concept.key) or "nothing"

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, queryset: QuerySet[Concept]) -> None:
        self.message_user(request, f"{queryset.update(status=Concept.APPROVED)} approved.")

    @admin.action(description="Block: never offer these to readers", permissions=["change"])
    def block(self, request: HttpRequest, queryset: QuerySet[Concept]) -> None:
        self.message_user(request, f"{queryset.update(status=Concept.BLOCKED)} blocked.")

    @admin.action(description="Merge into the commonest of them", permissions=["change"])
    def merge(self, request: HttpRequest, queryset: QuerySet[Concept]) -> None:
        main, *others = queryset.order_by("-articles", "key").values_list("key", flat=True)
        Concept.objects.filter(key=main).update(merged_into=None)
        (Concept.objects.filter(key__in=others) | Concept.objects.filter(merged_into__in=others)).update(
            merged_into=main
        )
        self.message_user(request, f"Merged into “{main}”.")
