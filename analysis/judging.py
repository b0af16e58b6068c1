"""Judging a position's moves for a visitor, a part with each request.

What has been found is cached, so any process can carry on, and a position that has been left costs
nothing more.
"""

from concurrent.futures import CancelledError
from contextlib import suppress
from hashlib import sha256

from django.core.cache import caches

from accounts.visitors import Visitor
from analysis.refusals import WouldCostRank
from games.access import solver_use
from games.coach.asking import answer, asker_of
from games.engine.autoplay import autoplay
from games.engine.boards import format_board
from games.engine.importing import ImportedGame
from games.engine.likeness import Likeness
from games.engine.position import Position
from games.engine.rules import legal_moves, play, positions_along
from games.limits import SEARCHES, spend_on_logs
from games.models import Game
from games.play import marks
from games.play.loaded import Play
from games.solver import pool
from games.solver.analysis import SLOW, Analysis
from games.solver.answers import Proof

_KEPT_SECONDS = 600


def analyse(visitor: Visitor, game: ImportedGame, *, keep_rank: bool) -> Analysis:
    """Returns the analysis of a game's last position, a part further on if it is not complete.

    It makes the visitor's ranked games of those cards assisted, or with `keep_rank`, refuses.
    """
    # An answer holds a win from each position one move on, so those count as asked about.
    asked = [game.end, *(play(game.end, move) for move in legal_moves(game.end))]
    likeness = Likeness(game.start, *asked)
    solver_use.refuse_open_contest(visitor, likeness)
    solver_use.refuse_during_attempt(visitor)
    ranked = solver_use.ranked_games_at(visitor, likeness, asked)
    if keep_rank:
        _require_rank_lost(visitor, ranked)
    analysis = _searched(visitor, game.end)
    for helped in ranked:  # only now, so that a busy solver costs no rank
        marks.mark_assisted(helped)
    return analysis


def _require_rank_lost(visitor: Visitor, games: list[Game]) -> None:
    """Refuses unless a hint has cost each game its rank already, which only its log shows."""
    spend_on_logs(visitor, *games)
    for game in games:
        if not Play.load(game).history.assisted:
            raise WouldCostRank().leading_to(game.get_absolute_url())


def _searched(visitor: Visitor, position: Position) -> Analysis:
    """Runs an analysis's next part. A new position spends a search, and so does a slow part."""
    cache, key, win_key = caches["analyses"], _key("analysis", position), _key("win", position)
    stored = cache.get_many([key, win_key])
    analysis: Analysis = stored.get(key) or Analysis(position)
    if win_key in stored:
        analysis.note(None, stored[win_key])
    if analysis.next_question:
        if key not in stored or analysis.next_depth in SLOW:
            SEARCHES.spend(visitor)
        with suppress(CancelledError):  # by the visitor's next request
            analysis = answer(lambda: pool.request_analysis(analysis, asker=asker_of(visitor)))
            cache.set(key, analysis, _KEPT_SECONDS)
    _hand_on_win(position, analysis.own)
    return analysis


def _hand_on_win(position: Position, win: Proof) -> None:
    """Keeps the rest of a win for the position after its first move, with or without autoplay.

    Two searches a move apart may disagree, and so lead whoever follows the best move in a circle.
    """
    if not (win.line and win.at_least):
        return
    safe_moves, _ = autoplay(play(position, win.line[0]))
    along = positions_along(position, win.line[: 1 + len(safe_moves)])
    for made in {1, len(along) - 1}:
        rest = Proof(win.verdict, win.line[made:], win.at_least - made)
        caches["analyses"].set(_key("win", along[made]), rest, _KEPT_SECONDS)


def _key(kind: str, position: Position) -> str:
    return f"{kind}:{sha256(format_board(position).encode()).hexdigest()}"
