"""How soon a shared table's move reaches the other seat: `python -m benchmarks.tables [--hosted]`.

With --hosted each table's two seats are on different play processes. As in a browser, a seat has
both sockets open, and points at a card before it moves.
"""

import asyncio
import json
import random
import time
from contextlib import ExitStack
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection

from benchmarks import stage
from benchmarks.bots import endless_play, open_socket, percentile_ms
from tests.servers import Site

TABLES = 200
SECONDS, INTERVAL = 60, 2.0  # between one table's moves
POINTS_FOR = 0.5


class Seat(NamedTuple):
    playing: ClientConnection
    pointing: ClientConnection


def make_tables() -> list[tuple[Any, list[str]]]:
    """Returns each table, with the session keys of its two seats."""
    from tests.factories import make_user, session_key
    from tests.modes.tables.steps import make_table

    pairs = [
        [make_user(f"{role}{index}") for role in ("host", "friend")] for index in range(TABLES)
    ]
    return [(make_table(*pair), list(map(session_key, pair))) for pair in pairs]


async def sit(url: str, table: Any, key: str) -> Seat:
    playing = await open_socket(url, f"/ws/v1/games/{table.game_id}/", key)
    await playing.recv()
    return Seat(playing, await open_socket(url, f"/ws/v1/tables/{table.pk}/", key))


async def arrival(socket: ClientConnection, seq: int) -> float:
    """Returns when the state of that `seq` arrives. Anything else spoils the run."""
    text = await socket.recv()
    now, state = time.perf_counter(), json.loads(text)
    if (state["type"], state["seq"]) != ("state", seq):
        raise RuntimeError(state)
    return now


async def play(seats: list[Seat]) -> list[tuple[float, float]]:
    """Has the seats move by turns. Returns each move's wait for its mover, and for the other."""
    commands, waits = endless_play(1), []
    began = time.perf_counter() + random.uniform(0, INTERVAL)
    for seq in range(1, round(SECONDS / INTERVAL) + 1):
        mover, other = seats[seq % 2], seats[1 - seq % 2]
        await asyncio.sleep(began + seq * INTERVAL - time.perf_counter())
        await mover.pointing.send(json.dumps({"type": "point", "card": "7H"}))
        while json.loads(await other.pointing.recv())["type"] != "point":
            pass
        await asyncio.sleep(POINTS_FOR)
        arrivals = asyncio.gather(arrival(mover.playing, seq), arrival(other.playing, seq))
        sent_at = time.perf_counter()
        await mover.playing.send(json.dumps({**next(commands), "seq": seq}))
        acknowledged_at, seen_at = await arrivals
        waits.append((acknowledged_at - sent_at, seen_at - sent_at))
    return waits


async def play_all(
    urls: list[str], tables: list[tuple[Any, list[str]]]
) -> list[tuple[float, float]]:
    seated = [
        [await sit(url, table, key) for url, key in zip(urls, keys, strict=True)]
        for table, keys in tables
    ]
    return [wait for waits in await asyncio.gather(*map(play, seated)) for wait in waits]


def main() -> None:
    options = stage.arguments(__doc__).parse_args()
    with stage.storage(hosted=options.hosted), ExitStack() as stack:
        if options.hosted:
            urls = [stack.enter_context(Site(flags=["--role", "play"])).url for _ in range(2)]
        else:
            urls = [stack.enter_context(Site()).url] * 2
        waits = asyncio.run(play_all(urls, make_tables()))
    own, others = map(list, zip(*waits, strict=True))
    print(f"{len(waits):,} moves at {TABLES} tables")
    for percent in (50, 95, 99):
        acknowledged, seen = percentile_ms(own, percent), percentile_ms(others, percent)
        print(
            f"p{percent}: acknowledged after {acknowledged:.1f} ms, and seen by the other seat "
            f"after {seen:.1f} ms ({seen / acknowledged:.2f}x)"
        )


if __name__ == "__main__":
    main()
