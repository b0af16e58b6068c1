import gc
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial

import pytest
from django.conf import settings as django_settings
from django.core.cache import caches
from django.db import connections
from hypothesis import settings as hypothesis_settings

from accounts.signing_in.hashers import NormalisingHasher
from core import caching, clock, limits
from core.realtime import queries
from games.live import writer
from games.solver import pool
from games.solver.answers import Proof, Verdict
from games.solver.workers.dispatch import Dispatcher
from games.solver.workers.turns import Priority
from modes.puzzles import starter
from tests import sockets
from tests.factories import make_user, utc
from tests.servers import Site

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

HASH_ITERATIONS = 100  # the real number takes most of a second for each password

# A new server would search for ten seconds or more, mostly for deals that no test will play. These
# stock few, and find the rest on demand. tests/test_package.py runs one as it ships.
Site.usual_constants = {
    "accounts.signing_in.hashers.NormalisingHasher.iterations": HASH_ITERATIONS,
    "core.caching.LAG_SECONDS": 0,
    "core.scheduler.POLL_SECONDS": 0.5,  # on SQLite, nothing tells it of a test's own jobs
    "games.dealing.stock.DEPTHS": {"numbered": 10, "shuffle": 1, "quick": 4},
    "games.dealing.dailies.DAYS_AHEAD": 0,
    "games.dealing.stock.KEPT_READY": [],
    "games.solver.pool.TASKS": "tests.quicker_tasks",
    # A server outlives its test, and these rows would turn up in others.
    "staff.days.SHOWN": 0,
    "staff.reporting.REPORT_SECONDS": 86_400,
}


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """The database is the tests' own already. Under its usual name, a server can share it."""
    database = django_settings.DATABASES["default"]
    database["TEST"]["NAME"] = str(database["NAME"])
    if "postgresql" in database["ENGINE"]:
        # If emptying the tables deadlocks with a query of the server's, the query gives way.
        database["OPTIONS"]["options"] = "-c deadlock_timeout=30s"


@pytest.fixture(autouse=True)
def plain_and_quick(settings, monkeypatch):
    settings.STORAGES = {
        **settings.STORAGES,
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
    for kept in caches.all():
        kept.clear()
    # A test looks at a page just after changing it. test_caching.py is about the lag.
    monkeypatch.setattr(caching, "LAG_SECONDS", 0)


@pytest.fixture(scope="session", autouse=True)
def quick_hashes_and_puzzles():
    """A site reads the starter puzzles once. Each test would, as its database begins empty."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(NormalisingHasher, "iterations", HASH_ITERATIONS)
        patch.setattr(starter, "starter_set", cache(starter.starter_set))
        yield


@pytest.fixture(autouse=True)
def time_travel_is_no_fault_of_the_clock(request, monkeypatch):
    """A test that stops or moves the time means it, unless it says how the clock has stepped."""
    if "time_machine" in request.fixturenames:
        monkeypatch.setattr(clock, "zero_ms", lambda: 0)


@pytest.fixture(autouse=True)
def quick_par(request, monkeypatch):
    """Every par comes from the ordinary search, and none is proved, as on the tests' servers."""
    if not request.node.get_closest_marker("thorough"):
        search = partial(pool.request_par, priority=Priority.DEALING)
        monkeypatch.setattr(pool, "request_thorough_par", search)
        nothing = Future()
        nothing.set_result(Proof(Verdict.UNKNOWN, None, None))
        monkeypatch.setattr(pool, "request_proof", lambda position, line: nothing)
        monkeypatch.setattr("modes.clubs.events.dealing._MOST_SHUFFLES", 1)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Compiles the solver once, before xdist starts the workers that then load it."""
    if not hasattr(session.config, "workerinput") and not session.config.option.collectonly:
        pool.warm_up()


def pytest_collection_finish():
    """What has been imported stays for good, so the collector need not walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def solver_pool():
    """So that no test's wait for the solver includes its start."""
    pool.warm_up()
    yield
    pool.shutdown()


@pytest.fixture(scope="session")
def shared_site(django_db_setup):
    with Site() as site:
        yield site
        site.tasks.open()


@pytest.fixture
def server(shared_site, transactional_db):
    """Daphne, on the same database as the test. A traceback in its log fails the test."""
    shared_site.tasks.open()
    if not shared_site.is_running:
        shared_site.start()
    seen = len(shared_site.output)
    yield shared_site
    sockets.close_all()
    # The tables are about to be emptied, and then used by tests that expect no server.
    shared_site.let_requests_end()
    shared_site.tasks.close()
    assert "Traceback" not in shared_site.output[seen:], shared_site.output[seen:]


@pytest.fixture
def second_server(server):
    """Another Daphne on the same PostgreSQL and Redis. For tests marked `hosted`."""
    with Site() as site:
        yield site
        sockets.close_all()
        assert "Traceback" not in site.output, site.output


@pytest.fixture
def unhurried_server(transactional_db):
    """A Daphne whose feeds read the database only when told, so what they show came by pubsub."""
    never = {
        "core.realtime.feeds.REFRESH_SECONDS": 3600,
        "games.live.watching.LEASE_SECONDS": 3600,
    }
    with Site(never) as site:
        yield site
        sockets.close_all()
        assert "Traceback" not in site.output, site.output


@pytest.fixture
def sockets_in_this_process(transactional_db, settings, monkeypatch):
    """For `tests.communicators`. A socket reads in another thread, so rows have to be committed."""
    # Without Redis, whose client can outlast the cancelling that ends a test's loop.
    settings.CHANNEL_LAYERS = {"default": settings.CHANNEL_LAYERS["default"]}
    store = writer._store

    def store_and_disconnect(batch):
        """Closes the writer's connection too, since its thread outlives the test."""
        outcomes = store(batch)
        connections.close_all()
        return outcomes

    monkeypatch.setattr(writer, "_store", store_and_disconnect)
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(queries, "QUICK_THREADS", thread)
        yield
        thread.submit(connections.close_all)  # or PostgreSQL could not drop the tests' database


@pytest.fixture
def no_solver(monkeypatch):
    """Once this is called, asking the solver anything fails the test."""
    return lambda: monkeypatch.setattr(
        Dispatcher, "submit", lambda *_, **__: pytest.fail("It asked.")
    )


@pytest.fixture
def fresh_allowances(settings, monkeypatch):
    """Rate limits, with nothing spent and a window that no test outlasts."""
    settings.FREECELL_RATE_LIMITS = True
    monkeypatch.setattr(limits, "WINDOW_SECONDS", 3600)
    limits.local_limiter().storage.reset()
    if settings.REDIS_URL:
        limits.shared_limiter().storage.reset()


@pytest.fixture
def ada(db):
    return make_user("ada")


@pytest.fixture
def ben(db):
    return make_user("ben")


@pytest.fixture
def root(db):
    return make_user("root", is_staff=True, is_superuser=True)


@pytest.fixture
def set_time(time_machine):
    """Stops the clock at a UTC time such as "2030-05-01 12:00"."""
    return lambda text: time_machine.move_to(utc(text), tick=False)
