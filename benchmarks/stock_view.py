"""The baseline of the page benchmark: `startproject`'s middleware and a template of 25 rows."""

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

_PAGE = """<!doctype html><title>Rows</title><table>{% for row in rows %}
<tr><td>{{ row.rank }}</td><td>{{ row.name }}</td><td>{{ row.time }}</td></tr>
{% endfor %}</table>"""
_LOADER = ("django.template.loaders.locmem.Loader", {"rows.html": _PAGE})

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    SECRET_KEY="a key for the benchmarks alone",
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[
        f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")
    ],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {"loaders": [("django.template.loaders.cached.Loader", [_LOADER])]},
        }
    ],
)


def rows(request: HttpRequest) -> HttpResponse:
    shown = [{"rank": rank, "name": f"player{rank}", "time": "1:23.4"} for rank in range(1, 26)]
    return render(request, "rows.html", {"rows": shown})


urlpatterns = [path("", rows)]
application = get_asgi_application()
