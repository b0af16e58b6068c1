"""One socket's hints."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from django.utils import translation

from accounts.visitors import Visitor
from core.realtime.queries import query
from games.access import solver_use
from games.coach.aims import purpose
from games.coach.asking import asker_of
from games.engine.history import History
from games.limits import SEARCHES
from games.models import Game
from games.refusals import SolverUnavailable
from games.solver import pool
from games.solver.advice import Plan, rank_moves
from games.solver.answers import Advice, SolverBusy, SolverFailed, Verdict
from games.solver.workers.turns import Search

QUEUE_SECONDS = 5  # less than a browser waits for its answer


class Adviser:
    """The source of one socket's hints, which keeps to a winning line while the player does.

    A fresh search each time could send a player who obeys every hint round in a circle.
    """

    def __init__(self, game: Game, visitor: Visitor) -> None:
        self._game = game
        self._visitor = visitor
        self._language = translation.get_language()  # a task with none awaits `message`
        self._plan: Plan | None = None
        self._latest: tuple[History, Search[Advice]] | None = None

    async def ask(
        self, history: History, client_leaves: Callable[[], Coroutine[Any, Any, None]]
    ) -> Search[Advice]:
        """Starts a hint's search, and returns it once it has left the queue.

        Raises a `Refusal` if there will be no search.
        """
        if self._game.imported:
            await query(solver_use.require_help_allowed, self._visitor, self._game)
        line = self._plan.line_from(history.position) if self._plan else None
        if line:
            known: Search[Advice] = Search()
            known.set_result(Advice(Verdict.WINNABLE, line, None))
            return known
        if self._latest and self._latest[0].done is history.done and self._latest[1].running():
            return self._latest[1]
        await asyncio.to_thread(SEARCHES.spend, self._visitor)
        try:
            search = self._request(history)
        except SolverBusy:
            raise SolverUnavailable from None
        await _until_started(search, client_leaves)
        self._latest = (history, search)
        return search

    async def message(self, history: History, search: Search[Advice]) -> dict[str, Any]:
        """Waits for the search, and returns the socket's hint message."""
        advice = await self._advice(history, search)
        if advice.line and not (self._plan and self._plan.line_from(history.position)):
            self._plan = Plan(history.position, advice.line)
        moves = rank_moves(history.position, advice.line[0] if advice.line else None)
        why = purpose(history.position, advice.line) if advice.line else None
        with translation.override(self._language):
            text = str(why) if why else None
        return {
            "type": "hint",
            "seq": history.seq,
            "verdict": advice.verdict,
            "moves": [str(move) for move in moves],
            "rewind": advice.rewind,
            "purpose": why.phrase if why else None,
            "text": text,
        }

    async def _advice(self, history: History, search: Search[Advice]) -> Advice:
        """Returns the search's answer, or an unknown verdict if there is none.

        The hint has cost the rank by now, so a worker that dies gets a second try.
        """
        try:
            try:
                return await asyncio.wrap_future(search)
            except SolverFailed:
                return await asyncio.wrap_future(self._request(history))
        except (SolverBusy, SolverFailed):
            return Advice(Verdict.UNKNOWN, None, None)

    def _request(self, history: History) -> Search[Advice]:
        asker = asker_of(self._visitor)
        return pool.request_hint(history.start, history.steps, asker=asker, end=history.position)


async def _until_started(
    search: Search[Advice], client_leaves: Callable[[], Coroutine[Any, Any, None]]
) -> None:
    """Waits for a search to leave the queue, or drops it if that is slow or the client leaves."""
    if search.started.done():
        return
    leaving = asyncio.create_task(client_leaves())
    try:
        either = [asyncio.wrap_future(search.started), leaving]
        await asyncio.wait(either, timeout=QUEUE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        is_dropped = search.cancel()
    if is_dropped:
        raise SolverUnavailable
