"""`/metrics`, and the counting of pages. `core.metrics` has what is counted as it happens."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import REGISTRY, disable_created_metrics, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from core import backups, jobs, metrics
from core.models import Job
from games.solver import pool

# Not under this package's name, whose lines of this level are shown by default.
logger = logging.getLogger("pages")

PATH = "/metrics"

disable_created_metrics()  # type: ignore[no-untyped-call]


class MetricsMiddleware:
    """Middleware that counts each answer by its route's name, and serves `/metrics`.

    It comes before the checks of host and scheme, since a scraper asks by address, over http.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == PATH:
            return _scrape(request)
        began = time.perf_counter()
        response = self._get_response(request)
        seconds = time.perf_counter() - began
        route = request.resolver_match.view_name if request.resolver_match else "none"
        metrics.PAGES.labels(route, response.status_code).inc()
        metrics.PAGE_SECONDS.labels(route).observe(seconds)
        logger.info("%s: %d in %d ms", route, response.status_code, seconds * 1000)
        return response


class _Present(Collector):
    """The figures that are read when they are asked for."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        searches = GaugeMetricFamily(
            "freecell_solver_searches", "Searches that run or are queued.", labels=["state"]
        )
        states = ("running", "queued_for_players", "queued_for_later")
        for state, count in zip(states, pool.load(), strict=True):
            searches.add_metric([state], count)
        yield searches
        with suppress(Error):  # the rest matters most while the database is down
            yield _due_jobs()
        if backups.are_daily():
            last = backups.last_daily()
            yield GaugeMetricFamily(
                "freecell_last_backup_timestamp_seconds",
                "When the last daily backup was made, or 0.",
                last.made_at.timestamp() if last else 0,
            )


def _due_jobs() -> GaugeMetricFamily:
    due = Job.objects.filter(due_at__lte=timezone.now())
    counts = dict(due.values_list("task").annotate(Count("pk")))
    family = GaugeMetricFamily(
        "freecell_jobs_due", "The whole site's jobs that wait for a worker.", labels=["task"]
    )
    for name in jobs.tasks:
        family.add_metric([name], counts.get(name, 0))
    return family


@never_cache
def _scrape(request: HttpRequest) -> HttpResponse:
    if not settings.FREECELL_METRICS_TOKEN:
        return HttpResponse("FREECELL_METRICS_TOKEN is not set.\n", "text/plain", 404)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_right = constant_time_compare(token.strip(), settings.FREECELL_METRICS_TOKEN)
    if scheme.lower() != "bearer" or not is_right:
        advice = "Send FREECELL_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(advice, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return _figures(request)


@require_safe
def _figures(request: HttpRequest) -> HttpResponse:
    text = generate_latest(REGISTRY) + generate_latest(_Present())
    return HttpResponse(text, CONTENT_TYPE_PLAIN_0_0_4)
