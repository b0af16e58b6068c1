"""Bots that win their deals whatever happens, by the protocol's own rules for resending."""

import io
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.db import connection
from websockets.exceptions import WebSocketException

from games.play import log
from tests.factories import casual, make_user, session_key
from tests.reference import solution
from tests.servers import wait_until
from tests.sockets import GameSocket, command

BOTS = 12
PATIENCE_SECONDS = 150


class Bot:
    def __init__(self, sites, game, mischief=0.0, seed=0):
        self.sites, self.game, self.key = sites, game, session_key(game.player)
        self.line = solution(game.layout.number)
        self.mischief, self.dice = mischief, random.Random(f"{game.layout.number} {seed}")
        self.acknowledged = self.connections = 0
        self.refusals = set()
        self.may_finish = False

    def run(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.acknowledged < len(self.line):
            assert time.monotonic() < deadline, f"stuck at {self.acknowledged}: {self.refusals}"
            with suppress(OSError, EOFError, WebSocketException):
                self.play(self.sites[self.connections % len(self.sites)], deadline)
            time.sleep(0.1)

    def play(self, site, deadline):
        self.connections += 1
        socket = GameSocket(site, self.game, user=None, key=self.key)
        assert socket.state["seq"] >= self.acknowledged, "an acknowledged command was lost"
        while self.acknowledged < len(self.line) and time.monotonic() < deadline:
            seq = self.acknowledged + 1
            time.sleep(0.02 if seq < len(self.line) / 3 or self.may_finish else 0.1)
            if seq == len(self.line) and not self.may_finish:
                continue  # so that every bot is still playing when the fault comes
            if self.dice.random() < self.mischief and self.misbehave(socket, seq):
                break
            reply = socket.ask(command(self.line[seq - 1], seq))
            if reply["type"] == "state":
                self.acknowledged = reply["ack"]
            else:
                self.refusals.add(reply["code"])
        socket.close()

    def misbehave(self, socket, seq):
        """Repeats a command, skips one, or sends one and drops the connection unanswered."""
        other = min(max(seq + self.dice.choice([-3, -1, 0, 1]), 1), len(self.line))
        if other == seq:
            socket.send(command(self.line[seq - 1], seq))
            return True
        self.refusals.add(socket.ask(command(self.line[other - 1], other)).get("code"))
        return False


def make_bots(sites, **options):
    return [
        Bot(sites, casual(make_user(f"bot{deal}"), deal).game, **options)
        for deal in range(1, BOTS + 1)
    ]


@contextmanager
def in_mid_play(bots):
    """Afterwards each game has exactly its line, and the audit is clean."""
    with ThreadPoolExecutor(len(bots)) as threads:
        running = [threads.submit(bot.run) for bot in bots]
        try:
            wait_until(lambda: all(bot.acknowledged > 5 for bot in bots), 60)
            yield
        finally:
            for bot in bots:
                bot.may_finish = True
        for future in running:
            future.result()
    connection.close()
    for bot in bots:
        assert [str(entry.command.move) for entry in log.read(bot.game)] == bot.line
    call_command("audit", stdout=io.StringIO())
