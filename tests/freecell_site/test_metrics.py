"""`/metrics`. test_caddy.py reads a real server's moves and sockets."""

import asyncio

import httpx
import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from core import jobs, scheduler
from freecell_site.serving.roles import Role, application_for
from tests.factories import bearer


def figures(reply):
    """Each sample, by its name and the values of its labels."""
    families = text_string_to_metric_families(reply.text)
    samples = (sample for family in families for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


@pytest.fixture
def scrape(db, client, settings):
    settings.FREECELL_METRICS_TOKEN = "sesame"
    return lambda: figures(client.get("/metrics", headers=bearer("sesame")))


@pytest.mark.parametrize(
    ("token", "header", "status"),
    [
        ("", "Bearer ", 404),
        ("sesame", "", 401),
        ("sesame", "Bearer sésame", 401),
        ("sesame", "Basic sesame", 401),
        ("sesame", "bearer sesame", 200),
    ],
)
def test_they_are_only_for_the_token(db, client, settings, token, header, status):
    settings.FREECELL_METRICS_TOKEN = token
    reply = client.get("/metrics", headers={"Authorization": header})
    assert (reply.status_code, "freecell_move" in reply.text) == (status, status == 200)
    assert "no-store" in reply["Cache-Control"]


@pytest.mark.parametrize("role", Role)
def test_every_role_answers_a_scraper_that_asks_by_address(transactional_db, settings, role):
    settings.FREECELL_METRICS_TOKEN, settings.SECURE_SSL_REDIRECT = "sesame", True
    scraper = httpx.AsyncClient(transport=httpx.ASGITransport(application_for(role)))
    reply = asyncio.run(scraper.get("http://play-1:8000/metrics", headers=bearer("sesame")))
    assert figures(reply)["freecell_solver_searches", "running"] >= 0


def test_pages_are_counted_by_route_and_name_nobody(scrape, client, ada):
    before = scrape()
    for path in ("/help/", "/help/", "/players/ada/", "/ada-was-here/"):
        client.get(path)
    after = scrape()
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    assert grown["freecell_pages_total", "help", "200"] == 2
    assert grown["freecell_page_seconds_count", "help"] == 2
    assert grown["freecell_pages_total", "none", "404"] == 1
    assert "ada" not in str(after)


def test_jobs_are_counted_as_they_wait_and_run(scrape, monkeypatch):
    monkeypatch.setattr(jobs, "tasks", {})
    monkeypatch.setattr(scheduler, "records", {})
    task = jobs.task("divide", "Divide")(lambda by: 1 // by and None)
    for by in (0, 1):
        task.enqueue(by=by)
    assert scrape()["freecell_jobs_due", "divide"] == 2
    scheduler.run(task.label, task.run_due)
    after = scrape()
    assert [after["freecell_jobs_total", end, "divide"] for end in ("done", "failed")] == [1, 1]
    assert after["freecell_task_runs_total", "done", "Divide"] == 1
    assert after["freecell_jobs_due", "divide"] == 0


def test_the_rest_is_told_while_the_database_is_down(scrape):
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        names = {name for name, *_ in scrape()}
    assert ("freecell_moves_not_stored_total" in names, "freecell_jobs_due" in names) == (
        True,
        False,
    )
