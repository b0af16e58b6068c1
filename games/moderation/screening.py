"""Finding wins that look mechanical, for staff to judge. A flag removes nobody."""

from typing import Any

from core import jobs
from games.coach.par import solve
from games.models import Flag, Game
from games.moderation.routes import route_of
from games.moderation.signs import copied_line, inhuman_pace, solvers_help
from games.modes import mode_of
from games.play.endings import Ending
from games.play.loaded import Play


def queue_screening(ending: Ending, **kwargs: Any) -> None:
    """Queues a win that counts for something, as it ends or is restored."""
    game, result, _ = ending
    is_screened = mode_of(game).screened and result.is_won and game.started_signed_in
    if (result.is_ranked_win or is_screened) and not result.voided:
        screen_win.enqueue(game_id=game.pk)


@jobs.task("games.screen_win", "Screen wins")
def screen_win(game_id: str) -> jobs.Store | None:
    """Flags a win if there is evidence against it."""
    row = Game.objects.filter(pk=game_id)
    try:
        game = row.select_related("layout", "player", "result").get()
        is_demo = game.player and game.player.is_demo  # those are labelled as the solver's
        if game.result.voided or is_demo:
            return None
        solve(game.layout)  # a numbered deal's first win can come before its par
        evidence = " ".join(evidence_against(Play.load(game)))
    except Game.DoesNotExist:  # deleted, with its player's account
        return None

    def flag() -> None:
        if row.select_for_update().exists():
            Flag.objects.get_or_create(result=game.result, defaults={"evidence": evidence})

    return flag if evidence else None


def evidence_against(play: Play) -> list[str]:
    """Returns the wording of each sign that a program played a won game, or helped."""
    game, route = play.game, route_of(play)
    found = inhuman_pace(play), copied_line(game.layout, route), solvers_help(game, route)
    return [sign for sign in found if sign]
