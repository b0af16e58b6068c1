"""Links to a game's pages in the admin. Each is empty for staff who may not open it."""

from django.http import HttpRequest
from django.urls import reverse

from core.admin import link, link_to_list, may_view, side_by_side
from games.models import Flag, Result


def sees_every_game(request: HttpRequest) -> bool:
    return any(map(request.user.has_perm, ["games.view_game", "games.change_game"]))


def replay_and_log(request: HttpRequest, game_id: str, *, is_flagged: bool) -> str:
    """Returns links to a game's replay and log, or "" for staff who may not open them."""
    if not (sees_every_game(request) or (is_flagged and may_view(request, Flag))):
        return ""
    log = link(reverse("admin:games_game_change", args=[game_id]), "Log")
    return side_by_side(_replay(game_id), log)


def result_and_replay(request: HttpRequest, game_id: str) -> str:
    """Returns links to a game's result and replay, leaving out what the user may not open."""
    result = link_to_list(request, Result, "Result", q=game_id)
    return side_by_side(result, _replay(game_id) if sees_every_game(request) else "")


def _replay(game_id: str) -> str:
    return link(reverse("admin:games_game_replay", args=[game_id]), "Replay")
