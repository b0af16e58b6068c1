from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from core.admin import ReadOnlyAdmin
from duels import selectors
from duels.models import Duel, Side
from leaderboards.templatetags.ratings import points


@admin.register(Duel)
class DuelAdmin(ReadOnlyAdmin):
    """Read-only: a duel changes through its results alone, so void one of those."""

    list_display = ["id", "created_at", "kind", "is_rated", "state", "attempts"]
    fields = ["id", "created_at", "kind", "is_rated", "state", "attempts", "open_until"]
    list_filter = ["kind", "is_rated", "unmatched", "created_at"]
    search_fields = [
        "id__exact",
        "sides__player__username__iexact",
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

    def attempts(self, duel: Duel) -> str:
        sides = [it for it in (duel.first, duel.second, duel.bot) if it]
        return format_html_join("", "<div>{}</div>", ([_describe(it)] for it in sides))


def _describe(side: Side) -> str:
    change = "" if side.rating_change is None else points(side.rating_change)
    text = " ".join(filter(None, [str(side.player or side), side.outcome, change]))
    if not (side.game and side.is_over):
        return text
    result = reverse("admin:games_result_changelist", query={"q": side.game.pk})
    replay = reverse("admin:games_game_replay", args=[side.game.pk])
    return format_html(
        '{} · <a href="{}">Result</a> · <a href="{}">Replay</a>', text, result, replay
    )
