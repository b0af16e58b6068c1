from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from core.admin import ReadOnlyAdmin, side_by_side, with_links
from games.admin.games import result_and_replay
from leaderboards.templatetags.scores import points
from modes.duels import selectors
from modes.duels.models import Duel, Side


@admin.register(Duel)
class DuelAdmin(ReadOnlyAdmin):
    """A read-only list: a duel changes through its results alone, so void one of those."""

    list_display = ["id", "created_at", "kind", "is_rated", "state", "attempts"]
    fields = ["id", "created_at", "kind", "is_rated", "state", "attempts", "open_until"]
    list_filter = ["kind", "is_rated", "unmatched", "created_at"]
    search_fields = [
        "id__exact",
        "sides__player__folded_name__exact",
        "sides__entrant__game__id__exact",
    ]
    search_help_text = (
        "A duel's id, a player's name or a game's id. Void a result to undo its points."
    )
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Duel]:
        return selectors.duels()

    def state(self, duel: Duel) -> str:
        if duel.closed_at:
            return duel.get_unmatched_display() or "Closed"
        return "Waiting for a person" if duel.open_until else "Being played"

    @with_links()
    def attempts(self, request: HttpRequest, duel: Duel) -> str:
        sides = filter(None, [duel.first, duel.second, duel.bot])
        return format_html_join("", "<div>{}</div>", ([_describe(request, side)] for side in sides))


def _describe(request: HttpRequest, side: Side) -> str:
    change = "" if side.rating_change is None else points(side.rating_change)
    text = " ".join(filter(None, [str(side.player or side), side.outcome, change]))
    if not (side.game and side.is_over):
        return text
    return side_by_side(text, result_and_replay(request, side.game.pk))
