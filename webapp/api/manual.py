"""The API's own page, set from its OpenAPI description. Swagger UI's fails screen readers, and has no dark mode."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase


class Manual(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **_: Any) -> HttpResponse:
        described = api.get_openapi_schema()
        shapes = described["components"]["schemas"]

        def fields(body: dict[str, Any] | None) -> list[str]:
            name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2] if body else ""
            return list(shapes.get(name, {}).get("properties", ()))

        calls = [
            call
            | {"method": method, "path": path, "takes": fields(call.get("requestBody"))}
            | {"gives": fields(call["responses"][min(call["responses"])])}
            for path, methods in described["paths"].items()
            for method, call in methods.items()
        ]
        return render(request, "api/manual.html", {"calls": calls})
