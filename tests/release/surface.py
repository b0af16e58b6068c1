"""What a site offers to programs, as one line for each thing."""

import inspect
import re

from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver

from core.refusals import Refusal
from games.solver import solving

COMMANDS = [
    "audit",
    "backup",
    "createsuperuser",
    "demo",
    "export-games",
    "mine-puzzles",
    "serve",
    "solve",
    "verify",
]


def surface():
    addresses = ("address " + re.sub(r"<\w+>", "<>", route) for route in routes())
    # The refusals come last, since reading the addresses imports every app's.
    return sorted({*addresses, *_api(), *_flags(), *_solver(), *_refusals(Refusal)})


def routes(patterns=None, prefix="/"):
    for pattern in patterns or get_resolver().url_patterns:
        path = prefix + plain(pattern.pattern)
        yield from (
            routes(pattern.url_patterns, path) if isinstance(pattern, URLResolver) else [path]
        )


def plain(pattern):
    text = re.sub(
        r"\(\?P<(\w+)>[^)]*\)|<\w+:(\w+)>", lambda match: f"<{match[1] or match[2]}>", str(pattern)
    )
    return text.strip("^$")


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
            bodies |= {
                f"gives {code}": response for code, response in operation["responses"].items()
            }
            for name, body in bodies.items():
                if name <= "gives 400" or name == "takes":  # every error has the form of the 400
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
        yield f"command {name}"
        parser = load_command_class(get_commands()[name], name).create_parser("freecell", name)
        positional = [action for action in parser._actions if not action.option_strings]
        for action in parser._actions:
            for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]:
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())


def _refusals(kind):
    if hasattr(kind, "code"):
        yield f"refusal {kind.code}"
    for narrower in kind.__subclasses__():
        yield from _refusals(narrower)


def _solver():
    for name, function in inspect.getmembers(solving, inspect.isfunction):
        yield from _parameters(f"python {solving.__name__}.{name}", function)


def _parameters(path, function):
    """A call that was enough stays enough: each parameter keeps its place and its default."""
    parameters = list(inspect.signature(function).parameters.values())
    for index, parameter in enumerate(parameters):
        place = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{index}: "
        yield f"{path}({place}{parameter.name})"
    needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    yield f"{path} needs ({', '.join(needed)})"
