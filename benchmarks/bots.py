"""Players for the benchmarks: they win real deals over real sockets, and time each reply."""

import asyncio
import itertools
import json
import random
import time
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import quantiles
from typing import Any, Self

from django.conf import settings
from django.db import transaction
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from tests.reference import solution

Message = dict[str, Any]


def make_games(deals: Iterable[int]) -> list[tuple[str, str]]:
    """Creates a game of each deal, each for another player. Returns their ids and session keys."""
    from games.models import Game, Layout
    from games.modes import CASUAL

    wanted = list(deals)
    with transaction.atomic():
        layouts = {deal: Layout.objects.numbered(deal) for deal in set(wanted)}
        players = [_player(index) for index in range(len(wanted))]
        games = Game.objects.bulk_create(
            Game(
                player_id=user_id,
                started_signed_in=True,
                kind=CASUAL.kind,
                layout=layouts[deal],
                **vars(CASUAL.terms),
            )
            for (user_id, _), deal in zip(players, wanted, strict=True)
        )
    return [(game.pk, key) for game, (_, key) in zip(games, players, strict=True)]


@cache
def _player(index: int) -> tuple[int, str]:
    """Returns the id and session key of a numbered player, who is created on first use."""
    from tests.factories import make_user, session_key

    user = make_user(f"bot{index}")
    return user.pk, session_key(user)


async def open_socket(
    url: str, path: str, key: str = "", address: str = "127.0.0.1"
) -> ClientConnection:
    return await connect(
        url.replace("http", "ws") + path,
        origin=Origin(url),
        additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={key}"},
        compression=None,
        ping_interval=None,
        proxy=None,
        open_timeout=60,
        local_addr=(address, 0),
        max_size=None,
    )


def endless_play(deal: int) -> Iterator[Message]:
    """Returns an endless cycle: the deal's solution short of the win, then a restart."""
    moves: list[Message] = [{"type": "move", "move": move} for move in solution(deal)[:-1]]
    return itertools.cycle([*moves, {"type": "restart"}])


class Bot:
    def __init__(self, socket: ClientConnection, commands: Iterator[Message]) -> None:
        self.socket, self.commands, self.seq = socket, commands, 0

    @classmethod
    async def join(cls, url: str, game_id: str, key: str) -> Self:
        socket = await open_socket(url, f"/ws/v1/games/{game_id}/", key)
        deal = json.loads(await socket.recv())["deal"]
        return cls(socket, endless_play(deal if deal <= 1000 else 1))

    async def ask(self, command: Message | None = None) -> float:
        """Sends a command, and returns the seconds until its reply. A refusal spoils the run."""
        self.seq += 1
        began = time.perf_counter()
        await self.socket.send(json.dumps({**(command or next(self.commands)), "seq": self.seq}))
        reply = str(await self.socket.recv())
        while reply.startswith('{"type":"watchers"'):
            reply = str(await self.socket.recv())
        if reply.startswith('{"type":"error"'):
            raise RuntimeError(reply)
        return time.perf_counter() - began

    async def play_at(self, interval: float, seconds: float) -> list[float]:
        """Sends a command every `interval`, and returns each wait, with any lateness added.

        It keeps to a timetable, so that a slow server is not asked less.
        """
        began, waits = time.perf_counter() + random.uniform(0, interval), []
        for turn in range(round(seconds / interval)):
            due = began + turn * interval
            late = time.perf_counter() - due
            await asyncio.sleep(max(-late, 0))
            waits.append(max(late, 0) + await self.ask())
        return waits


async def crowd(bots: Iterable[Bot], interval: float, seconds: float) -> list[float]:
    """Has all the bots play at once, and returns the wait for every command."""
    by_bot = await asyncio.gather(*(bot.play_at(interval, seconds) for bot in bots))
    return [wait for waits in by_bot for wait in waits]


def percentile_ms(seconds: list[float], percent: int) -> float:
    return quantiles(seconds, n=100)[percent - 1] * 1000
