"""The health report of this process, for a load balancer or a monitor."""

import shutil
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError

from core.database import release_connection
from core.shared_store import TIMEOUTS
from games.live import writer
from games.solver import pool
from games.solver.answers import SolverBusy, SolverFailed
from games.solver.workers.turns import Priority
from staff.models import Process
from staff.reporting import is_a_worker_running

PATH = "/healthz"
ANSWER_SECONDS = 5
LEAST_FREE_BYTES = 2**20  # SQLite's journal has room for a small write after the disk is full
_SOLVER_SECONDS = 2
_PROBE_KEY = "healthz"  # too short to be a session's


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Reports each part. Only the database makes it a 503, since play goes on without the rest."""
    database = _database()
    worker = _worker(database)
    release_connection()
    parts = {"database": database, "redis": _redis(), "solver": _solver(), "worker": worker}
    if database != "ok":
        return JsonResponse({"status": "down", **parts}, status=503)
    is_whole = set(parts.values()) <= {"ok", "unused"}
    return JsonResponse({"status": "ok" if is_whole else "degraded", **parts})


def no_answer() -> JsonResponse:
    """Returns the report for a check that hangs. Only the database is asked with no timeout."""
    parts = {"database": "down", "redis": "unknown", "solver": "unknown", "worker": "unknown"}
    return JsonResponse({"status": "down", **parts}, status=503)


class HealthMiddleware(MiddlewareMixin):
    """Answers before the checks of host and scheme, since a probe asks by address, over http."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return healthz(request) if request.path == PATH else None


def _database() -> str:
    is_here = connection.vendor == "sqlite"
    if is_here and shutil.disk_usage(settings.FREECELL_DATA_DIR).free < LEAST_FREE_BYTES:
        return "full"
    try:
        # A row that is really written. It has expired, so the clean-up of sessions removes it.
        Session.objects.bulk_create(
            [Session(_PROBE_KEY, "", timezone.now())],
            update_conflicts=True,
            unique_fields=["session_key"],
            update_fields=["expire_date"],
        )
    except Error:
        return "down"
    return "down" if writer.is_failing() else "ok"


def _worker(database: str) -> str:
    """Returns "ok" if some process runs the tasks. None can while the database is down."""
    with suppress(Error):
        if database != "down" and is_a_worker_running(Process.objects.defer("tasks")):
            return "ok"
    return "down"


def _redis() -> str:
    if not settings.REDIS_URL:
        return "unused"
    try:
        with Redis.from_url(settings.REDIS_URL, **TIMEOUTS) as redis:
            redis.ping()
    except RedisError:
        return "down"
    return "ok"


def _solver() -> str:
    try:
        probe = pool.request_winnable([1], priority=Priority.DEALING)
        return "ok" if probe.result(_SOLVER_SECONDS) else "down"
    except TimeoutError:
        probe.cancel()
        return "busy"
    except SolverBusy:
        return "busy"
    except SolverFailed:
        return "down"
