"""The OpenAPI description as a page, which needs no script."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from core.links import absolute_url

Json = dict[str, Any]

_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} entries",
    "default": "{} by default",
}


class Field(NamedTuple):
    name: str
    type: str
    is_required: bool
    description: str


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        context = {
            "root": absolute_url(request, api.get_root_path({})),
            "routes": _routes(api),
            "session_cookie": settings.SESSION_COOKIE_NAME,
        }
        return render(request, "api/reference.html", context)


@cache
def _routes(api: NinjaAPI) -> str:
    description, by_tag = api.get_openapi_schema(), defaultdict(list)
    shapes = _Shapes(description["components"]["schemas"])
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = {"method": method.upper(), "path": path.removeprefix(api.get_root_path({}))}
            by_tag[operation["tags"][0]].append(route | _explained(operation, shapes))
    return render_to_string("api/routes.html", {"groups": sorted(by_tag.items())})


def _explained(operation: Json, shapes: "_Shapes") -> Json:
    ways = operation["security"]
    answers = defaultdict(list)  # two statuses may give the same
    for status, response in operation["responses"].items():
        if status < 400:
            answers[shapes.fields_in(response)].append(f"{status} {response['description']}")
    return {
        "id": operation["operationId"],
        "summary": operation["summary"].capitalize(),
        "description": _with_code(operation.get("description", "")),
        "takes_token": any("token" in way for way in ways),
        "takes_anyone": any(not way.keys() & {"token", "session"} for way in ways),
        "needs_csrf": any("csrfHeader" in way for way in ways),
        "query": [
            shapes.field(it["name"], it["schema"], it["required"])
            for it in operation["parameters"]
            if it["in"] == "query"
        ],
        "body": shapes.fields_in(operation.get("requestBody", {})),
        "answers": [(" or ".join(statuses), fields) for fields, statuses in answers.items()],
    }


class _Shapes:
    """Turns JSON Schema into rows such as `entries[].username`, `string`."""

    def __init__(self, named: Json) -> None:
        self._named = named

    def fields_in(self, body: Json) -> tuple[Field, ...]:
        schema = body.get("content", {}).get("application/json", {}).get("schema", {})
        return tuple(dict.fromkeys(self._fields(schema, "")))

    def field(self, name: str, schema: Json, is_required: bool) -> Field:
        bounds = [
            wording.format(json.dumps(option[key]))
            for option in {id(it): it for it in [schema, *self._options(schema)]}.values()
            for key, wording in _BOUNDS.items()
            if option.get(key) is not None
        ]
        kind = ", ".join([self._type(schema), *bounds])
        return Field(name, kind, is_required, _with_code(schema.get("description", "")))

    def _fields(self, schema: Json, prefix: str) -> Iterator[Field]:
        for option in self._options(schema):
            if "items" in option:
                yield from self._fields(option["items"], f"{prefix}[]")
            for name, inner in option.get("properties", {}).items():
                path = f"{prefix}.{name}" if prefix else name
                yield self.field(path, inner, name in option.get("required", ()))
                yield from self._fields(inner, path)

    def _type(self, schema: Json) -> str:
        words: list[str] = []
        for option in self._options(schema):
            if values := option.get("enum") or ([option["const"]] if "const" in option else []):
                words += map(json.dumps, values)
            elif "items" in option:
                inner = self._type(option["items"])
                words.append(f"list of ({inner})" if "|" in inner else f"list of {inner}")
            else:
                words.append(option.get("format") or option.get("type", "anything"))
        return " | ".join(dict.fromkeys(words))

    def _options(self, schema: Json) -> list[Json]:
        if "$ref" in schema:
            return self._options(self._named[schema["$ref"].rpartition("/")[2]])
        options = schema.get("anyOf") or schema.get("oneOf")
        return [it for option in options for it in self._options(option)] if options else [schema]


def _with_code(text: str) -> SafeString:
    """Descriptions mark code with backticks."""
    parts = enumerate(escape(text).split("`"))
    return mark_safe("".join(f"<code>{it}</code>" if index % 2 else it for index, it in parts))
