"""Starting a new version on a database that has migrations to come."""

import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg
import pytest
from django.db import migrations, models

from freecell_site.upgrades import is_rolling
from tests.servers import Postgres, Site, free_port, freecell, wait_until

pytestmark = pytest.mark.slow


def has_statistics(path):
    with closing(sqlite3.connect(path)) as database, suppress(sqlite3.OperationalError):
        return database.execute("SELECT count(*) FROM sqlite_stat1").fetchone()[0]


def test_sqlite_is_backed_up_before_it_is_migrated_and_gets_statistics(tmp_path):
    own = {"FREECELL_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    assert "backed up" not in freecell("migrate", "games", "0007", **own).stdout
    with Site(**own) as site:
        (folder,) = (tmp_path / "backups").glob("before-*")
        assert f"has been backed up to {folder}" in site.output
        wait_until(lambda: has_statistics(tmp_path / "freecell.sqlite3"))
        site.stop()
        site.start()
        assert site.output.count("backed up") == 1
    assert "[ ] 0008" in freecell("showmigrations", "games", FREECELL_DATA_DIR=folder).stdout
    assert stat.S_IMODE((folder / "freecell.sqlite3").stat().st_mode) == 0o600


def test_nothing_is_migrated_if_the_backup_fails(tmp_path):
    freecell("migrate", "games", "0007", FREECELL_DATA_DIR=tmp_path)
    (tmp_path / "backups").touch()
    done = freecell("serve", "--port", free_port(), FREECELL_DATA_DIR=tmp_path)
    assert (done.returncode, "The backup to" in done.stderr) == (1, True)
    assert "[ ] 0008" in freecell("showmigrations", "games", FREECELL_DATA_DIR=tmp_path).stdout


@pytest.mark.hosted
def test_on_postgresql_a_version_that_made_no_reports_waits_for_migrate(tmp_path):
    with Postgres() as postgres:
        own = {"FREECELL_DATA_DIR": str(tmp_path), "DATABASE_URL": postgres.spare_url}
        own |= {"SECRET_KEY": "key", "REDIS_URL": ""}
        freecell("migrate", "games", "0007", **own)
        for command in (["serve", "--port", free_port()], ["demo"]):
            done = freecell(*command, **own)
            assert (done.returncode, "run `freecell migrate`" in done.stderr) == (1, True)
        assert "[ ] 0008" in freecell("showmigrations", "games", **own).stdout
        assert freecell("migrate", **own).returncode == 0
        with Site(**own) as site:
            assert site.is_running


@pytest.mark.hosted
def test_on_postgresql_a_start_migrates_only_once_the_older_processes_have_stopped(tmp_path):
    # The older process's clock is far behind, so its reports look old.
    report = """
        INSERT INTO staff_process (name, version, started_at, reported_at, solver, chores)
        VALUES ('older', '0.2.0', now(), now() - interval '10 minutes', '{}', '[]')
        ON CONFLICT (name) DO UPDATE SET reported_at = excluded.reported_at
    """
    with Postgres() as postgres, psycopg.connect(postgres.spare_url, autocommit=True) as database:
        own = {"FREECELL_DATA_DIR": str(tmp_path), "DATABASE_URL": postgres.spare_url}
        own |= {"SECRET_KEY": "key", "REDIS_URL": ""}
        freecell("migrate", "staff", "0002", **own)
        applied = "SELECT app, name FROM django_migrations"
        before = set(database.execute(applied))
        with ThreadPoolExecutor(1) as thread:
            start = thread.submit(freecell, "serve", "--port", free_port(), **own)
            while not start.done():
                database.execute(report)
                time.sleep(0.2)
        assert (start.result().returncode, "Stop them all" in start.result().stderr) == (1, True)
        assert set(database.execute(applied)) == before

        with Site({"freecell_site.upgrades.WATCH_SECONDS": 1}, **own) as site:
            assert "before migrating" in site.output
        assert ("staff", "0004_roles_and_tasks") in set(database.execute(applied))


@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (migrations.AddField("game", "new", models.IntegerField(db_default=0)), True),
        (migrations.AddField("game", "new", models.IntegerField(null=True)), True),
        (migrations.AddField("game", "new", models.IntegerField(default=0)), False),
        (migrations.RemoveField("game", "kind"), False),
        (migrations.RunPython(migrations.RunPython.noop), False),
    ],
)
def test_a_migration_is_rolling_only_if_it_adds_what_older_code_can_ignore(operation, expected):
    migration = migrations.Migration("0100_new", "games")
    migration.operations = [operation]
    assert is_rolling(migration) is expected
