"""The backups and the move to PostgreSQL, by the commands in docs/hosting.md."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from tests.factories import (
    admin_action,
    attempt,
    client_of,
    do_game_jobs,
    make_daily,
    make_race,
    win,
)
from tests.faults.bots import in_mid_play, make_bots
from tests.servers import ROOT, Postgres, Site, freecell, need_program
from tests.sockets import Player

PATHS = ["me", "leaderboards/daily/today", "leaderboards/tables/streak"]


@pytest.fixture
def record(server, ada, ben, root):
    """Fills the site, and returns what it answers to a signed-in player."""
    game = win(attempt(ada, make_daily()), seconds=1).game
    make_race(ada, ben)
    do_game_jobs()
    client_of(ada).post("/players/ben/follow/", {"follow": "yes"})
    admin_action(root, "accounts/user", "unban", ben, reason="For the log")
    player, paths = Player(server, ada), [*PATHS, f"games/{game.pk}/history"]

    def answers(site):
        found = [player.http.get(f"{site.url}/api/v1/{path}").json() for path in paths]
        return [*found, player.http.cookies["player"]]  # under which a browser keeps its games

    return answers, answers(server)


def check_copy(record, **environment):
    answers, expected = record
    audit = freecell("audit", **environment)
    assert audit.returncode == 0, audit.stdout + audit.stderr
    with Site(**{"REDIS_URL": "", **environment}) as copy:
        assert answers(copy) == expected
        assert Player(copy).post("games", deal=999)["status"] == "playing"  # sequences go on


@pytest.mark.slow
def test_a_backup_made_during_play_restores_to_a_clean_audit(server, record, tmp_path):
    folder = tmp_path / "backup"
    if connection.vendor == "sqlite":
        with in_mid_play(bots := make_bots([server])):
            acknowledged = {bot.game.pk: bot.acknowledged for bot in bots}
            made = freecell("backup", folder, FREECELL_DATA_DIR=settings.FREECELL_DATA_DIR)
            assert made.returncode == 0, made.stderr
        with pytest.raises(CommandError, match="File exists"):
            call_command("backup", folder)
        with pytest.raises(CommandError, match="is serving"):
            call_command("restore", folder)
        restored = freecell("restore", folder, FREECELL_DATA_DIR=tmp_path / "data")
        assert restored.returncode == 0, restored.stderr
        with closing(sqlite3.connect(tmp_path / "data/freecell.sqlite3")) as copy:
            stored = dict(copy.execute("SELECT game_id, count(*) FROM games_command GROUP BY 1"))
        assert all(acknowledged[bot.game.pk] <= stored[bot.game.pk] < len(bot.line) for bot in bots)
        check_copy(record, FREECELL_DATA_DIR=str(tmp_path / "data"))
        return
    with pytest.raises(CommandError, match="use pg_restore"):
        call_command("restore")
    with in_mid_play(make_bots([server])):
        dump = [
            need_program("pg_dump"),
            "--format=custom",
            f"--file={folder}",
            os.environ["DATABASE_URL"],
        ]
        subprocess.run(dump, check=True)
    with Postgres() as empty:
        restore = [
            need_program("pg_restore"),
            "--no-owner",
            "--single-transaction",
            f"--dbname={empty.spare_url}",
            folder,
        ]
        subprocess.run(restore, check=True)
        check_copy(
            record,
            FREECELL_DATA_DIR=str(tmp_path),
            DATABASE_URL=empty.spare_url,
            SECRET_KEY=settings.SECRET_KEY,
        )


@pytest.mark.slow
def test_a_site_moves_from_sqlite_to_postgresql(record, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("runs without --hosted")
    if sys.platform != "linux":
        pytest.skip("elsewhere, the default data folder cannot be moved")
    need_program("postgres")
    recipe = (ROOT / "docs/hosting.md").read_text().partition("## From SQLite to")[2]
    with Postgres() as postgres:
        steps = (
            recipe.split("```")[1].removeprefix("sh").replace("postgres://…", postgres.spare_url)
        )
        program = f'freecell() {{ "{sys.executable}" "{ROOT}/manage.py" "$@"; }}'
        # As by default, the variable is unset and the site is in the user's own data folder.
        (tmp_path / "freecell").symlink_to(settings.FREECELL_DATA_DIR)
        default = {**os.environ, "FREECELL_DATA_DIR": "", "XDG_DATA_HOME": str(tmp_path)}
        subprocess.run(["sh", "-ec", program + steps], cwd=tmp_path, env=default, check=True)
        check_copy(
            record,
            FREECELL_DATA_DIR=str(tmp_path),
            DATABASE_URL=postgres.spare_url,
            SECRET_KEY=settings.SECRET_KEY,
        )
