"""The admin's pages for games, and the links to them from other lists."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from core.admin import ReadOnlyAdmin, link, link_to_list, side_by_side
from games.access.sight import started
from games.engine.boards import format_board
from games.engine.moves import format_line
from games.models import Game, Result
from games.models.terms import TERM_NAMES
from games.play import log
from games.play.loaded import Play
from games.play.selectors import find_game
from games.templatetags.game_figures import clock
from games.views import replays


class OutcomeFilter(admin.SimpleListFilter):
    title = "outcome"
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in ("unfinished", "won", "resigned", "expired")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "unfinished":
            return queryset.filter(result=None)
        return queryset.filter(result__status=self.value()) if self.value() else queryset


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    """The list of games. It is read-only, since a game changes through its log alone."""

    list_display = ["id", "played_by", "title", "kind", "started_at", "outcome"]
    list_filter = ["kind", OutcomeFilter, "started_at", "result__assisted", "imported"]
    list_select_related = ["player", "layout", "result"]
    search_fields = ["id__exact", "player__folded_name__exact", "layout__number__exact"]
    search_help_text = "A game's id, a player's name or a deal number."
    ordering = ["-started_at"]
    fieldsets = [
        (None, {"fields": ["id", "player", "bot_name", "title", "kind", "started_at", "outcome"]}),
        ("Terms", {"fields": ["started_signed_in", "deadline", *TERM_NAMES]}),
        ("Play", {"fields": ["starting_board", "present_board", "log"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        """Returns the games that have started, or only the flagged ones for those who judge flags.

        Staff play too, and any game may be a spoiler.
        """
        games = started(Game.objects.all())
        return games if sees_every_game(request) else games.filter(result__flag__isnull=False)

    def has_view_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return sees_every_game(request) or sees_flagged_wins(request)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.replay_view)
        return [path("<game_id>/replay/", view, name="games_game_replay"), *super().get_urls()]

    def view_on_site(self, game: Game) -> str:
        return reverse("admin:games_game_replay", args=[game.pk])

    def replay_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        """Shows a game's replay. Only here can staff watch a game of an open daily."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        game = get_object_or_404(self.get_queryset(request), pk=find_game(game_id).pk)
        return replays.game_page(request, game, in_admin=True)

    @admin.display(description="player", ordering="player")
    def played_by(self, game: Game) -> str:
        return str(game.player or game.player_name)

    def outcome(self, game: Game) -> str:
        if not hasattr(game, "result"):
            return "unfinished"
        result = game.result
        return f"{result.status} in {clock(result.elapsed_ms)}, {result.moves} moves"

    def starting_board(self, game: Game) -> str:
        return format_html("<pre>{}</pre>", game.layout.board)

    def present_board(self, game: Game) -> str:
        return format_html("<pre>{}</pre>", format_board(Play.load(game).history.position))

    def log(self, game: Game) -> str:
        rows = format_html_join(
            "",
            "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>",
            (
                (seq, clock(entry.at_ms), entry.command.action, format_line(entry.played))
                for seq, entry in enumerate(log.read(game), 1)
            ),
        )
        return format_html(
            "<table><tr><th>Seq</th><th>At</th><th>Command</th><th>Played</th></tr>{}</table>", rows
        )


def sees_every_game(request: HttpRequest) -> bool:
    return any(map(request.user.has_perm, ["games.view_game", "games.change_game"]))


def sees_flagged_wins(request: HttpRequest) -> bool:
    return any(map(request.user.has_perm, ["games.view_flag", "games.change_flag"]))


def replay_and_log(request: HttpRequest, game_id: str, *, is_flagged: bool) -> str:
    """Returns links to a game's replay and log, or "" for staff who may not open them."""
    if not (sees_every_game(request) or (is_flagged and sees_flagged_wins(request))):
        return ""
    log = link(reverse("admin:games_game_change", args=[game_id]), "Log")
    return side_by_side(_replay(game_id), log)


def result_and_replay(request: HttpRequest, game_id: str) -> str:
    """Returns links to a game's result and replay, leaving out what the user may not open."""
    result = link_to_list(request, Result, "Result", q=game_id)
    return side_by_side(result, _replay(game_id) if sees_every_game(request) else "")


def _replay(game_id: str) -> str:
    return link(reverse("admin:games_game_replay", args=[game_id]), "Replay")
