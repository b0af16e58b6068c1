"""One socket's hints."""

import asyncio
from concurrent.futures import Future
from typing import Any

from accounts.visitors import Visitor
from core.live.queries import query
from games.access import solver_use
from games.access.limits import SEARCHES
from games.engine.history import History
from games.models import Game
from games.refusals import SolverUnavailable
from games.solver import pool
from games.solver.advice import Plan, rank_moves
from games.solver.answers import Advice, SolverBusy, SolverFailed, Verdict
from games.solver.purposes import purpose


class Adviser:
    """Keeps to the last winning line while the player follows it.

    A fresh search each time could send a player who obeys every hint round in a circle.
    """

    def __init__(self, game: Game, visitor: Visitor) -> None:
        self._game = game
        self._visitor = visitor
        self._plan: Plan | None = None

    async def ask(self, history: History) -> Future[Advice]:
        """Starts the search. Raises a `Refusal` if there will be none."""
        if self._game.imported:
            await query(solver_use.require_help_allowed, self._visitor, self._game)
        if self._plan and (line := self._plan.line_from(history.position)):
            known: Future[Advice] = Future()
            known.set_result(Advice(Verdict.WINNABLE, line, None))
            return known
        await asyncio.to_thread(SEARCHES.spend, self._visitor)
        try:
            return pool.request_hint(history.start, history.steps)
        except SolverBusy:
            raise SolverUnavailable from None

    async def message(self, history: History, search: Future[Advice]) -> dict[str, Any]:
        try:
            advice = await asyncio.wrap_future(search)
        except SolverFailed:
            advice = Advice(Verdict.UNKNOWN, None, None)
        if advice.line and not (self._plan and self._plan.line_from(history.position)):
            self._plan = Plan(history.position, advice.line)
        moves = rank_moves(history.position, advice.line[0] if advice.line else None)
        return {
            "type": "hint",
            "seq": history.seq,
            "verdict": advice.verdict,
            "moves": [str(move) for move in moves],
            "rewind": advice.rewind,
            "purpose": purpose(history.position, advice.line) if advice.line else None,
        }
