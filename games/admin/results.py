"""The admin's pages for results and flagged wins, where staff void and restore them."""

from django.contrib import admin
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin, link_to_row, with_a_reason, with_links
from games.admin.games import replay_and_log
from games.models import Flag, Game, Result
from games.play.endings import set_voided
from games.refusals import AlreadyVoided, NotVoided
from games.templatetags.game_figures import clock


class ModeratingAdmin(ReadOnlyAdmin):
    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_result")


def _void(request: HttpRequest, result: Result, reason: str) -> None:
    if result.voided:
        raise AlreadyVoided
    set_voided(result, voided=True, reason=reason)


def _restore(request: HttpRequest, result: Result, reason: str) -> None:
    if not result.voided:
        raise NotVoided
    set_voided(result, voided=False, reason=reason)


def _void_flagged(request: HttpRequest, flag: Flag, reason: str) -> None:
    _void(request, flag.result, reason)


def _let_stand(request: HttpRequest, flag: Flag, reason: str) -> None:
    """Settles the flag, and restores the win if it was voided."""
    set_voided(flag.result, voided=False, reason=reason)


@admin.register(Result)
class ResultAdmin(ModeratingAdmin):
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
    search_fields = ["game__id__exact", "player__username__iexact", "daily__date__exact"]
    search_help_text = "A game's id, a player's name or a daily's date."
    ordering = ["-finished_at"]
    actions = [
        with_a_reason("void", "Void the chosen results", "Voided", _void, "moderate"),
        with_a_reason("restore", "Restore the chosen results", "Restored", _restore, "moderate"),
    ]

    @admin.display(ordering="elapsed_ms")
    def time(self, result: Result) -> str:
        return clock(result.elapsed_ms)

    @with_links(Game)
    def links(self, request: HttpRequest, result: Result) -> str:
        return replay_and_log(request, result.game_id, is_flagged=hasattr(result, "flag"))


@admin.register(Flag)
class FlagAdmin(ModeratingAdmin):
    """The review queue, with what is waiting at the top."""

    list_display = ["player", "win", "evidence", "links", "decision"]
    list_display_links = None  # the list holds all there is, and the actions
    list_filter = ["is_settled", "result__voided", "result__kind"]
    list_select_related = ["result__player", "result__game__layout"]
    search_fields = ["result__player__username__iexact"]
    ordering = ["is_settled", "-raised_at"]
    actions = [
        with_a_reason("void", "Void the chosen wins", "Voided", _void_flagged, "moderate"),
        with_a_reason("dismiss", "Let the chosen wins stand", "Let stand", _let_stand, "moderate"),
    ]

    @admin.display(ordering="result__player__username")
    @with_links()
    def player(self, request: HttpRequest, flag: Flag) -> str:
        return link_to_row(request, flag.result.player) if flag.result.player else ""

    def decision(self, flag: Flag) -> str:
        if flag.result.voided:
            return f"Voided: {flag.result.void_reason}"
        return "Stands" if flag.is_settled else "Waiting"

    def win(self, flag: Flag) -> str:
        result = flag.result
        deal = f"Daily {result.daily_id}" if result.daily_id else result.game.title
        return f"{deal}, {clock(result.elapsed_ms)}"

    @with_links()
    def links(self, request: HttpRequest, flag: Flag) -> str:
        return replay_and_log(request, flag.result_id, is_flagged=True)
