"""Reads the fields of a posted form."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from webapp.errors import Refusal


def posted(request: HttpRequest, name: str, field: forms.Field) -> Any:
    try:
        return field.clean(request.POST.get(name))
    except ValidationError as error:
        raise Refusal(f"{name.capitalize()}: {' '.join(error.messages)}") from None


def number(request: HttpRequest, name: str, required: bool = True) -> Any:
    return posted(request, name, forms.IntegerField(min_value=0, max_value=2**53, required=required))


def line(request: HttpRequest, name: str, most: int = 200) -> str:
    return " ".join(posted(request, name, forms.CharField(max_length=most, required=False)).split())


def is_key(text: str) -> bool:
    """Whether it is a whole number that any database takes as an id."""
    return text.isascii() and text.isdigit() and len(text) < 16


def numbers(request: HttpRequest, name: str) -> list[int]:
    values = request.POST.getlist(name)
    if not all(map(is_key, values)):
        raise Refusal(f"{name.capitalize()}: these must be numbers.")
    return [int(value) for value in values]
