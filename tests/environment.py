"""A pytest plugin that sets the environment before Django reads it.

The tests never touch a real site: they get a temporary data folder, and with `--hosted` a
PostgreSQL and a Redis of their own.
"""

import os
import tempfile

import pytest

from tests import servers
from tests.servers import SETTINGS, MissingProgram, Postgres, Redis

POSTGRES = pytest.StashKey[Postgres]()
REDIS = pytest.StashKey[Redis]()
# Where PostgreSQL can differ from SQLite: every route's queries, locks, migrations and faults.
_ON_POSTGRESQL_TOO = (
    "accounts/notifications/",
    "core/",
    "faults/",
    "freecell_site/test_access.py",
    "freecell_site/test_bad_requests.py::test_a_nul",
    "freecell_site/test_bad_requests.py::test_nor_is",
    "freecell_site/test_fuzzing.py",
    "games/dealing/",
    "games/live/test_writer.py",
    "games/play/",
    "leaderboards/",
    "modes/clubs/test_scoring.py",
    "modes/duels/test_outcomes.py",
    "modes/duels/test_pairing.py",
    "modes/puzzles/test_choosing.py",
    "modes/streaks/",
    "modes/tables/test_seats.py",
    "profiles/",
    "reactions/test_showing.py",
    "release/test_upgrade.py",
)
_BUT_NOT = (
    "accounts/notifications/test_asking.py",
    "faults/test_faults.py::test_a_killed_solver_worker",
    "faults/test_faults.py::test_dropped_and_repeated_messages",
)
# These go first, or one worker would still be at them when the others had finished.
_LONGEST = ("test_package.py", "release/test_upgrade.py")
_OPTION_FOR = {"browser": "slow", "hosted": "hosted", "package": "package", "slow": "slow"}


def pytest_addoption(parser):
    parser.addoption("--hosted", action="store_true", help="--slow, on PostgreSQL and Redis")
    parser.addoption("--slow", action="store_true", help="also run browsers and slow tests")
    parser.addoption("--package", action="store_true", help="also install the package, with pip")
    parser.addoption(
        "--require-programs", action="store_true", help="fail a test whose program is missing"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    for name in SETTINGS:
        os.environ.pop(name, None)
    folder = tempfile.TemporaryDirectory(prefix="freecell-tests-")
    early_config.add_cleanup(folder.cleanup)
    os.environ.update(FREECELL_DATA_DIR=folder.name, FREECELL_RATE_LIMITS="off")
    os.environ["FREECELL_PUSH_HOSTS"] = "push.invalid"  # so that no test can call a real service
    if early_config.known_args_namespace.hosted:
        try:
            _start_services(early_config)
        except MissingProgram as error:
            raise pytest.UsageError(f"--hosted: {error}") from None


def _start_services(config):
    for key, service, variable in [
        (POSTGRES, Postgres, "DATABASE_URL"),
        (REDIS, Redis, "REDIS_URL"),
    ]:
        config.stash[key] = server = service()
        config.add_cleanup(server.remove)
        server.start()
        os.environ[variable] = server.url
    os.environ["SECRET_KEY"] = "a key for the tests alone"


def pytest_configure(config):
    config.option.slow |= config.option.hosted
    servers.programs_are_required = config.option.require_programs
    config.addinivalue_line("markers", "browser: all of tests/browser; runs with --slow")
    config.addinivalue_line("markers", "hosted: needs PostgreSQL and Redis; runs with --hosted")
    config.addinivalue_line("markers", "package: downloads dependencies; runs with --package")
    config.addinivalue_line("markers", "postgresql: CI runs it with --hosted as well")
    config.addinivalue_line("markers", "slow: long journeys, faults, upgrades; runs with --slow")
    config.addinivalue_line("markers", "wheel: the one test of `package` that CI runs")
    config.addinivalue_line("markers", "thorough: finds par by the slow searches, and proves it")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.removeprefix("tests/").startswith(_LONGEST))
    for item in items:
        name = item.nodeid.removeprefix("tests/")
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        elif name.startswith(_ON_POSTGRESQL_TOO) and not name.startswith(_BUT_NOT):
            item.add_marker("postgresql")


def pytest_runtest_setup(item):
    for marker, option in _OPTION_FOR.items():
        if item.get_closest_marker(marker) and not item.config.getoption(option):
            pytest.skip(f"runs with --{option}")
