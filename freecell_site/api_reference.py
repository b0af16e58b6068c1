"""The API's reference page, rendered on the server from the OpenAPI description.

Swagger UI and Redoc need a CDN or a megabyte of script, and a looser content security policy.
"""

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
            "routes": _render_routes(api),
            "session_cookie": settings.SESSION_COOKIE_NAME,
        }
        return render(request, "api/reference.html", context)


@cache
def _render_routes(api: NinjaAPI) -> str:
    description, by_tag = api.get_openapi_schema(), defaultdict(list)
    reader = _SchemaReader(description["components"]["schemas"])
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = {"method": method.upper(), "path": path.removeprefix(api.get_root_path({}))}
            by_tag[operation["tags"][0]].append(route | _route_context(operation, reader))
    return render_to_string("api/routes.html", {"groups": sorted(by_tag.items())})


def _route_context(operation: Json, reader: "_SchemaReader") -> Json:
    """Returns what the template shows of one OpenAPI operation."""
    ways = operation["security"]
    answers = defaultdict(list)  # statuses that have the same body are listed together
    for status, response in operation["responses"].items():
        if status < 400:
            answers[reader.fields_in(response)].append(f"{status} {response['description']}")
    return {
        "id": operation["operationId"],
        "summary": operation["summary"].capitalize(),
        "description": _backticks_to_html(operation.get("description", "")),
        "takes_token": any("token" in way for way in ways),
        "takes_anyone": any(not way.keys() & {"token", "session"} for way in ways),
        "needs_csrf": any("csrfHeader" in way for way in ways),
        "query": [
            reader.field(parameter["name"], parameter["schema"], parameter["required"])
            for parameter in operation["parameters"]
            if parameter["in"] == "query"
        ],
        "body": reader.fields_in(operation.get("requestBody", {})),
        "answers": [(" or ".join(statuses), fields) for fields, statuses in answers.items()],
    }


class _SchemaReader:
    """A reader that flattens JSON Schema into rows such as `entries[].username`, `string`."""

    def __init__(self, named: Json) -> None:
        self._named = named

    def fields_in(self, body: Json) -> tuple[Field, ...]:
        """Returns a row for each field of a request's or a response's JSON body."""
        schema = body.get("content", {}).get("application/json", {}).get("schema", {})
        return tuple(dict.fromkeys(self._fields(schema, "")))

    def field(self, name: str, schema: Json, is_required: bool) -> Field:
        options = self._alternatives(schema)
        if options[0] is not schema:  # a union or a reference can have bounds of its own
            options = [schema, *options]
        bounds = [
            wording.format(json.dumps(option[key]))
            for option in options
            for key, wording in _BOUNDS.items()
            if option.get(key) is not None
        ]
        kind = ", ".join([self._type_name(schema), *bounds])
        return Field(name, kind, is_required, _backticks_to_html(schema.get("description", "")))

    def _fields(self, schema: Json, prefix: str) -> Iterator[Field]:
        """Yields a row for each property, at any depth, named by its path after `prefix`."""
        for option in self._alternatives(schema):
            if "items" in option:
                yield from self._fields(option["items"], f"{prefix}[]")
            for name, inner in option.get("properties", {}).items():
                path = f"{prefix}.{name}" if prefix else name
                yield self.field(path, inner, name in option.get("required", ()))
                yield from self._fields(inner, path)

    def _type_name(self, schema: Json) -> str:
        words: list[str] = []
        for option in self._alternatives(schema):
            if values := option.get("enum") or ([option["const"]] if "const" in option else []):
                words += map(json.dumps, values)
            elif "items" in option:
                inner = self._type_name(option["items"])
                words.append(f"list of ({inner})" if "|" in inner else f"list of {inner}")
            else:
                words.append(option.get("format") or option.get("type", "anything"))
        return " | ".join(dict.fromkeys(words))

    def _alternatives(self, schema: Json) -> list[Json]:
        """Returns the plain schemas that `schema` allows, following references and unions."""
        if "$ref" in schema:
            return self._alternatives(self._named[schema["$ref"].rpartition("/")[2]])
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return [inner for option in options for inner in self._alternatives(option)]
        return [schema]


def _backticks_to_html(text: str) -> SafeString:
    """Escapes a description, and wraps what it has between backticks in `<code>`."""
    parts = escape(text).split("`")
    parts[1::2] = [f"<code>{code}</code>" for code in parts[1::2]]
    return mark_safe("".join(parts))
