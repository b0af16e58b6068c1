"""A player who minds their own business, in a process of their own, and notes how it goes."""

import asyncio
import json
import multiprocessing
import time
from collections.abc import Awaitable, Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from benchmarks.bots import Bot
from benchmarks.web import Browser

MOVE_SECONDS, PAGE_SECONDS, HINT_SECONDS = 0.04, 0.5, 2.5  # within the limits


class Note(NamedTuple):
    """The timing of one move, page or hint, and its failure if it had one."""

    what: str
    began: float  # by `time.monotonic`, which all processes share
    seconds: float
    failure: str


class Bystander:
    def __init__(self, url: str, game_id: str, key: str) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, url, game_id, key)
        self._process = context.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self._pipe.recv()

    def stop(self) -> list[Note]:
        self._pipe.send(None)
        notes: list[Note] = self._pipe.recv()
        self._process.join()
        return notes


def _run(pipe: Connection, url: str, game_id: str, key: str) -> None:
    pipe.send(asyncio.run(_play(pipe, Browser(url, key), game_id)))


async def _play(pipe: Connection, browser: Browser, game_id: str) -> list[Note]:
    """Makes moves, loads pages and asks for hints until the pipe says to stop."""
    notes: list[Note] = []
    bot = await Bot.join(browser.url, game_id, browser.key)

    async def repeat(what: str, pause: float, act: Callable[[], Awaitable[Any]]) -> None:
        while not pipe.poll():
            began, failure = time.monotonic(), ""
            try:
                await asyncio.wait_for(act(), 30)
            except Exception as error:
                failure = repr(error)[:120]
            notes.append(Note(what, began, time.monotonic() - began, failure))
            await asyncio.sleep(pause)

    async def page() -> None:
        reply = await browser.get("/daily/")
        if reply.status != 200:
            raise RuntimeError(reply.status)

    async def hint_on_a_new_game() -> None:
        game = (await browser.post("/api/v1/games")).json()
        asker = await Bot.join(browser.url, game["id"], browser.key)
        await asker.ask({"type": "hint"})
        verdict = json.loads(await asker.socket.recv())["verdict"]
        if verdict != "winnable":
            raise RuntimeError(verdict)
        await asker.socket.close()

    pipe.send(None)
    await asyncio.gather(
        repeat("move", MOVE_SECONDS, bot.ask),
        repeat("page", PAGE_SECONDS, page),
        repeat("hint", HINT_SECONDS, hint_on_a_new_game),
    )
    return notes
