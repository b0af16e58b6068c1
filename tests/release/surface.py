"""What programs can rely on, as one line for each thing. A later release may only add lines."""

import dataclasses
import enum
import importlib
import inspect
import pkgutil
import re

from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver

COMMANDS = ["audit", "backup", "demo", "serve", "solve", "verify"]
LIBRARIES = ["games.engine", "games.solver"]
_COMPILED = "games.solver.kernels"  # only other kernels can call these


def surface():
    return sorted({*_addresses(), *_api(), *_flags(), *_python()})


def routes(patterns=None, prefix="/"):
    for each in patterns or get_resolver().url_patterns:
        path = prefix + plain(each.pattern)
        yield from routes(each.url_patterns, path) if isinstance(each, URLResolver) else [path]


def plain(pattern):
    text = re.sub(
        r"\(\?P<(\w+)>[^)]*\)|<\w+:(\w+)>", lambda match: f"<{match[1] or match[2]}>", str(pattern)
    )
    return text.strip("^$")


def _addresses():
    from freecell_site.routing import CONSUMERS

    for route in [*routes(), *(f"/{plain(route)}" for route in CONSUMERS)]:
        yield "address " + re.sub(r"<\w+>", "<>", route)


def _api():
    description = Client(SERVER_NAME="localhost").get("/api/v1/openapi.json").json()
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"api {method.upper()} {re.sub(r'{[^}]*}', '<>', path)}"
            for parameter in operation["parameters"]:
                if parameter["in"] == "query":
                    name = f"{route} takes ?{parameter['name']}"
                    yield from _fields(name, parameter["schema"], schemas)
            bodies = {"takes": operation.get("requestBody", {})}
            bodies |= {f"gives {code}": each for code, each in operation["responses"].items()}
            for name, body in bodies.items():
                if name < "gives 404" or name == "takes":  # every error has the form of the 400
                    for content in body.get("content", {}).values():
                        yield from _fields(f"{route} {name} ", content["schema"], schemas)


def _fields(name, schema, schemas):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    for option in [*schema.get("anyOf", []), *schema.get("allOf", [])]:
        yield from _fields(name, option, schemas)
    for field, inner in schema.get("properties", {}).items():
        yield from _fields(f"{name}.{field}", inner, schemas)
    if "items" in schema:
        yield from _fields(f"{name}[]", schema["items"], schemas)
    yield from (f"{name} = {value}" for value in schema.get("enum", []))
    if schema.get("type") not in (None, "object", "array"):
        yield f"{name}: {schema['type']}"


def _flags():
    for name in set(COMMANDS) & get_commands().keys():
        parser = load_command_class(get_commands()[name], name).create_parser("freecell", name)
        for action in parser._actions:
            for flag in action.option_strings or [action.metavar]:
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())


def _python():
    for library in LIBRARIES:
        package = importlib.import_module(library)
        for found in pkgutil.walk_packages(package.__path__, f"{library}."):
            if not found.name.startswith(_COMPILED):
                yield from _names_in(importlib.import_module(found.name))


def _names_in(module):
    """Imported names count too, so that a definition can move."""
    for name, value in vars(module).items():
        home = getattr(value, "__module__", None) or ""
        is_ours = home.startswith(("games.", "core."))
        if name.startswith("_") or inspect.ismodule(value) or not (is_ours or name.isupper()):
            continue
        path = f"python {module.__name__}.{name}"
        yield path
        if inspect.isfunction(value):
            yield from _parameters(path, value)
        elif inspect.isclass(value):
            yield from _members(path, value)


def _members(path, kind):
    if issubclass(kind, Exception):
        yield from (f"{path} is a {base.__name__}" for base in kind.__mro__[1:-2])
        yield from [f"{path}.code = {kind.code}"] if hasattr(kind, "code") else []
    elif issubclass(kind, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value}" for member in kind)
    else:
        if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
            yield from _parameters(path, kind)
        for name, value in vars(kind).items():
            if not name.startswith("_"):
                yield f"{path}.{name}"
                if inspect.isfunction(value):
                    yield from _parameters(f"{path}.{name}", value)


def _parameters(path, function):
    """A call that was enough stays enough: each parameter keeps its place and its default."""
    parameters = list(inspect.signature(function).parameters.values())
    for index, each in enumerate(parameters):
        yield f"{path}({'' if each.kind is each.KEYWORD_ONLY else f'{index}: '}{each.name})"
    yield f"{path} needs ({', '.join(it.name for it in parameters if it.default is it.empty)})"
