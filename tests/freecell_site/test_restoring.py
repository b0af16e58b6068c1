"""`freecell restore`, on a data folder of its own. test_backups.py has it beside real servers."""

import io
import os
import re
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from core import backups
from core.backups import DATABASE, SECRET
from freecell_site import environment, restoring
from tests.servers import freecell


@pytest.fixture(scope="module")
def empty_site(django_db_setup, django_db_blocker, tmp_path_factory):
    if connection.vendor != "sqlite":
        pytest.skip("runs without --hosted")
    with django_db_blocker.unblock():
        backups.back_up(folder := tmp_path_factory.mktemp("empty") / "site")
    return folder


def make_site(empty_site, folder, name):
    """A site that is known by `name`, which is its secret and its only group."""
    shutil.copytree(empty_site, folder)
    (folder / SECRET).write_text(name)
    change(folder, "PRAGMA journal_mode=WAL", "DELETE FROM auth_group")
    change(folder, f"INSERT INTO auth_group (name) VALUES ('{name}')")
    return folder


def change(folder, *statements):
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def contents(folder):
    ((name,),) = change(folder, "SELECT name FROM auth_group")
    return name, (folder / SECRET).read_text()


@pytest.fixture
def site(empty_site, settings, tmp_path):
    settings.FREECELL_DATA_DIR = make_site(empty_site, tmp_path / "data", "present")
    return settings.FREECELL_DATA_DIR


@pytest.fixture
def backup(empty_site, site):
    return make_site(empty_site, site / "backups/daily-2030-05-01", "past")


def restore(*arguments):
    call_command("restore", *map(str, arguments), stdout=(output := io.StringIO()))
    return output.getvalue()


def kept_by(output):
    return Path(re.search(r"is kept in (.*)\.", output)[1])


def test_alone_it_lists_the_finished_backups(site, empty_site):
    assert restore() == f"There is no backup in {site}/backups.\n"
    make_site(empty_site, site / "backups/mine", "past")
    (site / "backups/unfinished").mkdir()
    assert re.findall(r"UTC .*B  (.*)", restore()) == ["mine"]


def test_it_keeps_what_it_replaces_and_that_can_be_put_back(site, backup):
    first = kept_by(restore(backup.name))
    assert (contents(site), contents(backup)) == (("past", "past"),) * 2
    files = [site / DATABASE, site / SECRET, first / DATABASE, first / SECRET]
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    second = kept_by(restore(first))
    assert (contents(site), contents(second)) == (("present", "present"), ("past", "past"))


def test_the_journal_of_a_killed_site_goes_with_its_own_database(site, backup, tmp_path):
    with closing(sqlite3.connect(site / DATABASE, isolation_level=None)) as database:
        database.execute("UPDATE auth_group SET name = 'last move'")
        shutil.copytree(site, tmp_path / "killed")
    shutil.copytree(tmp_path / "killed", site, dirs_exist_ok=True)
    kept = kept_by(restore(backup))
    assert (contents(site)[0], contents(kept)[0]) == ("past", "last move")
    restore(tmp_path / "killed")
    assert contents(site)[0] == "last move"


@pytest.mark.parametrize("present", [b"corrupt" * 999, b"", None], ids=["corrupt", "empty", "gone"])
def test_it_needs_nothing_of_the_present_database(site, backup, present):
    (site / DATABASE).unlink()
    if present is not None:
        (site / DATABASE).write_bytes(present)
    kept = kept_by(restore(backup))
    assert contents(site) == ("past", "past")
    assert [file.read_bytes() for file in kept.glob(DATABASE)] == [present] * bool(present)


def overwrite_the_middle(backup):
    with (backup / DATABASE).open("r+b") as file:
        file.seek(20 * 4096)
        file.write(b"\xff" * 8 * 4096)


NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_new', '')"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "is not a backup"),
        (lambda backup: os.truncate(backup / DATABASE, 0), "holds no FreeCell site"),
        (lambda backup: os.truncate(backup / DATABASE, 100_000), "is damaged"),
        (overwrite_the_middle, "is damaged"),
        (lambda backup: (backup / DATABASE).write_text("words" * 999), "is damaged"),
        (lambda backup: (backup / SECRET).write_bytes(b"\0\xff"), "secret_key is damaged"),
        (lambda backup: change(backup, NEWER), "newer release: .* games.9999_new"),
        (lambda backup: (backup.parent / "../partial-secret_key").mkdir(), "not be restored"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(site, backup, spoil, cause):
    spoil(backup)
    before = {*site.rglob("*"), site / "serving.lock"}
    with pytest.raises(CommandError, match=cause):
        restore(backup)
    assert (contents(site), set(site.rglob("*")) - before) == (("present", "present"), set())


def test_it_refuses_while_the_site_serves_or_its_database_is_open(site, backup):
    with restoring.held_off(), pytest.raises(CommandError, match="is serving"):
        restore(backup)
    with closing(sqlite3.connect(site / DATABASE)) as audit:
        audit.execute("SELECT * FROM auth_group").fetchall()
        with pytest.raises(CommandError, match="database open"):
            restore(backup)
    assert contents(site) == ("present", "present")


def test_root_does_not_restore_for_another_user(site, backup):
    if os.geteuid() != 0:
        pytest.skip("only root can give a folder away")
    os.chown(site, 1000, 1000)
    with pytest.raises(CommandError, match="whose id is 1000"):
        restore(backup)


def test_it_says_when_the_secret_cannot_follow(site, backup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(environment.env.ENVIRON, "SECRET_KEY", "chosen")
        output = restore(backup)
    assert "SECRET_KEY differs" in output
    assert contents(kept_by(output)) == ("present", "chosen")
    (backup / SECRET).unlink()
    assert ("no secret key" in restore(backup), contents(site)) == (True, ("past", "present"))


def test_a_damaged_site_is_pointed_to_it(site):
    (site / DATABASE).write_bytes(b"damaged" * 1000)
    (said,) = freecell("migrate", FREECELL_DATA_DIR=site).stderr.splitlines()
    assert ("is damaged" in said, "freecell restore" in said) == (True, True)
