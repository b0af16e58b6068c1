"""The OpenAPI description. Ninja's own cannot say "a cookie and a header", or "or nothing"."""

from typing import Any

from django.apps import apps
from django.conf import settings
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from accounts.access.callers import Callers

SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "Made on the account page. It needs no cookie, CSRF header or Origin.",
    },
    "session": {
        "type": "apiKey",
        "in": "cookie",
        "name": settings.SESSION_COOKIE_NAME,
        "description": "From signing in. Starting a game without one gives a guest's.",
    },
    "csrfCookie": {
        "type": "apiKey",
        "in": "cookie",
        "name": settings.CSRF_COOKIE_NAME,
        "description": "`GET me` sets it.",
    },
    "csrfHeader": {
        "type": "apiKey",
        "in": "header",
        "name": "X-CSRFToken",
        "description": "That cookie's value. Over https, also send the site's address as Origin.",
    },
}


class Description(OpenAPISchema):
    def operation_security(self, operation: Operation) -> list[dict[str, Any]]:
        """Lists the ways to authenticate. A caller needs every scheme of any one entry."""
        (callers,) = operation.auth_callbacks
        assert isinstance(callers, Callers)
        csrf = [] if operation.methods == ["GET"] else ["csrfCookie", "csrfHeader"]
        ways = [
            (callers.token, ["token"]),
            (True, ["session", *csrf]),
            (callers.anonymous, csrf),
        ]
        return [{name: [] for name in names} for is_accepted, names in ways if is_accepted]

    def get_components(self) -> dict[str, Any]:
        return super().get_components() | {"securitySchemes": SCHEMES}


class DescribedAPI(NinjaAPI):
    _description: Description | None = None

    def get_openapi_schema(self, **options: Any) -> Description:
        """Returns the description, which is built only once because that is slow."""
        self._description = self._description or Description(self, self.get_root_path({}))
        return self._description

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Names a route by its app's label, so that moving the app changes no generated client."""
        module = operation.view_func.__module__
        if app := apps.get_containing_app_config(module):
            module = app.label + module.removeprefix(app.name)
        return f"{module}.{operation.view_func.__name__}".replace(".", "_")
