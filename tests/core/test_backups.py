"""The daily backup of a SQLite site."""

import sqlite3
import stat
from contextlib import closing

import pytest
from django.db import connection

from core import backups, scheduler
from core.backups import DATABASE, SECRET, BackupFailed


@pytest.fixture
def on(transactional_db, settings, tmp_path, set_time):
    """Runs the task on a day of May, and returns the names that are then in the folder."""
    if connection.vendor != "sqlite":
        pytest.skip("runs without --hosted")
    settings.FREECELL_DATA_DIR, settings.FREECELL_BACKUPS = tmp_path, 2

    def on(day):
        set_time(f"2030-05-{day:02} 12:00")
        backups.back_up_daily()
        return names()

    return on


def names():
    return sorted(path.name.removeprefix("daily-2030-05-") for path in backups.root().iterdir())


def test_only_a_sqlite_site_that_keeps_some_makes_them(settings):
    assert (backups.TASK in scheduler.periodic) is (connection.vendor == "sqlite")
    settings.FREECELL_BACKUPS = 0
    assert not backups.are_daily()


def test_each_day_has_one_which_is_private_and_the_oldest_go(on, ada, settings):
    assert on(1) == ["01"]
    (first,) = backups.listed()
    assert (on(1), backups.listed()) == (["01"], [first])  # as after a restart
    with closing(sqlite3.connect(first.folder / DATABASE)) as copy:
        assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("ada",)]
    assert (first.folder / SECRET).read_text() == settings.SECRET_KEY
    paths = [backups.root(), first.folder, *first.folder.iterdir()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700] * 2 + [0o600] * 2
    assert [on(2), on(9)] == [["01", "02"], ["02", "09"]]


def test_nothing_else_is_pruned(on):
    on(1)
    (backups.root() / "daily-2030-05-01/notes.txt").touch()
    for name in ("before-games.0008", "daily-2030-05-02-kept", "daily-2030-05-30"):
        backups.back_up(backups.root() / name)  # the last, by a clock that was wrong
    (backups.root() / "daily-2030-05-03").symlink_to("before-games.0008")
    (backups.root() / "daily-2030-05-04").touch()
    others = set(names())
    assert [set(on(day)) ^ others for day in (5, 6, 7)] == [{"05"}, {"05", "06"}, {"06", "07"}]


def test_what_a_crash_leaves_does_not_count_and_is_cleared(on):
    on(1)
    for day in ("02", "03"):
        (folder := backups.root() / f"daily-2030-05-{day}").mkdir()
        for name in (SECRET, f"partial-{DATABASE}", f"partial-{DATABASE}-journal"):
            (folder / name).write_text("half")
    assert len(backups.listed()) == 1
    assert (on(3), len(backups.listed())) == (["01", "03"], 2)


@pytest.mark.parametrize("when", ["before", "halfway"])
def test_a_full_disk_costs_no_good_backup_and_the_next_try_makes_up(on, monkeypatch, when):
    resource = pytest.importorskip("resource")
    on(1), on(2)
    good, limits = backups.listed(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with monkeypatch.context() as patch:
        if when == "before":
            patch.setattr(backups, "SPARE_BYTES", 2**70)
        else:
            resource.setrlimit(resource.RLIMIT_FSIZE, (good[0].size // 2, limits[1]))
        try:
            with pytest.raises(BackupFailed, match=r"daily-2030-05-03 failed: .*disk"):
                on(3)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (backups.listed(), list(backups.root().glob("*/partial*"))) == (good, [])
    assert on(3) == ["02", "03"]
