"""The admin's page for results, where staff void and restore them."""

from django.contrib import admin
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin, with_a_reason, with_links
from games.admin.games import replay_and_log
from games.models import Game, Result
from games.play.endings import set_voided
from games.refusals import AlreadyVoided, NotVoided
from games.templatetags.game_figures import clock


def void(request: HttpRequest, result: Result, reason: str) -> None:
    if result.voided:
        raise AlreadyVoided
    set_voided(result, voided=True, reason=reason)


def _restore(request: HttpRequest, result: Result, reason: str) -> None:
    if not result.voided:
        raise NotVoided
    set_voided(result, voided=False, reason=reason)


@admin.register(Result)
class ResultAdmin(ReadOnlyAdmin):
    list_display = [
        "game_id",
        "player",
        "kind",
        "daily_id",
        "deal",
        "variant",
        "status",
        "time",
        "moves",
        "voided",
        "void_reason",
        "links",
    ]
    list_filter = ["kind", "status", "voided", "assisted", "finished_at"]
    list_select_related = ["player", "flag", "game"]
    search_fields = ["game__id__exact", "player__folded_name__exact", "daily__date__exact"]
    search_help_text = "A game's id, a player's name or a daily's date."
    ordering = ["-finished_at"]
    actions = [
        with_a_reason("void", "Void the chosen results", "Voided", void, "moderate"),
        with_a_reason("restore", "Restore the chosen results", "Restored", _restore, "moderate"),
    ]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_result")

    @admin.display(ordering="elapsed_ms")
    def time(self, result: Result) -> str:
        return clock(result.elapsed_ms)

    @with_links(Game)
    def links(self, request: HttpRequest, result: Result) -> str:
        return replay_and_log(request, result.game_id, is_flagged=hasattr(result, "flag"))
