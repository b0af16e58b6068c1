from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from core.admin import ReadOnlyAdmin, with_links
from games.admin.games import replay_and_log
from games.models import Game
from modes.tables.models import Table


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin):
    list_display = ["id", "created_at", "turns", "players", "latest_game"]
    fields = ["id", "created_at", "turns", "difficulty", "every_seat", "latest_game"]
    list_filter = ["turns", "created_at"]
    search_fields = ["id__exact", "seats__player__folded_name__exact", "deals__game__id__exact"]
    search_help_text = "A table's id, a player's name or a game's id."
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.prefetch_related("seats__player")

    def players(self, table: Table) -> str:
        return ", ".join(map(str, table.seated))

    @admin.display(description="seats")
    def every_seat(self, table: Table) -> str:
        rows = ((seat.number, seat.player or seat, seat.status) for seat in table.seats.all())
        return format_html_join("", "<div>{}. {} ({})</div>", rows)

    @with_links(Game)
    def latest_game(self, request: HttpRequest, table: Table) -> str:
        return replay_and_log(request, table.game_id, is_flagged=False)
