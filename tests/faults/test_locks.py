"""A process that stalls while it holds a lock holds the others up for a few seconds at most."""

import subprocess
import sys

import psutil
import pytest

from modes.duels import pairing
from tests.environment import POSTGRES
from tests.processes import frozen
from tests.servers import ROOT, PgBouncer, wait_until
from tests.sockets import Player

pytestmark = pytest.mark.hosted

HOLDER = f"""
from core.database import one_at_a_time
with one_at_a_time({pairing.LOCK!r}):
    print("held", flush=True)
    input()
"""


def test_a_frozen_holder_of_the_pairing_lock_loses_it(server, ada, pytestconfig, monkeypatch):
    """It comes through PgBouncer, which keeps none of a connection's own settings."""
    with PgBouncer(pytestconfig.stash[POSTGRES]) as pooler:
        monkeypatch.setenv("DATABASE_URL", pooler.url)
        command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", HOLDER]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as holder:
            assert holder.stdout.readline() == "held\n"
            with frozen([psutil.Process(holder.pid)]):
                player = Player(server, ada)
                assert player.post("duels")["code"] == "unavailable"
                assert player.http.get(f"{server.url}/help/").status_code == 200
                wait_until(lambda: "id" in player.post("duels"), 30)
