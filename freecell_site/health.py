"""Whether this process can serve players, for a load balancer or a monitor."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError

from games.solver import pool
from games.solver.answers import SolverBusy, SolverFailed

_SOLVER_SECONDS = 3


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only the database makes it a 503: without Redis or the solver, play goes on."""
    parts = {"database": _database(), "redis": _redis(), "solver": _solver()}
    if parts["database"] != "ok":
        return JsonResponse({"status": "down", **parts}, status=503)
    is_whole = set(parts.values()) <= {"ok", "unused"}
    return JsonResponse({"status": "ok" if is_whole else "degraded", **parts})


class HealthMiddleware(MiddlewareMixin):
    """Answers before the checks of host and scheme, since a probe asks by address, over http."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return healthz(request) if request.path == reverse("healthz") else None


def _database() -> str:
    try:
        Session.objects.filter(pk="").update(expire_date=timezone.now())  # a write, of no row
    except Error:
        return "down"
    return "ok"


def _redis() -> str:
    if not settings.REDIS_URL:
        return "unused"
    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1
        ) as redis:
            redis.ping()
    except RedisError:
        return "down"
    return "ok"


def _solver() -> str:
    try:
        probe = pool.request_winnable([1])
        return "ok" if probe.result(_SOLVER_SECONDS) else "down"
    except TimeoutError:
        probe.cancel()
        return "busy"
    except SolverBusy:
        return "busy"
    except SolverFailed:
        return "down"
