from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin
from modes.races import selectors
from modes.races.models import Race


@admin.register(Race)
class RaceAdmin(ReadOnlyAdmin):
    list_display = ["id", "created_at", "phase", "variant", "is_public", "minutes", "players"]
    fields = ["id", "created_at", "starts_at", "phase", "is_public", "by", "minutes", "players"]
    list_filter = ["is_public", "created_at"]
    search_fields = ["id__exact", "seats__player__folded_name__exact"]
    search_help_text = "A race's id or a player's name."
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        return selectors.races()

    def players(self, race: Race) -> str:
        return ", ".join(map(str, race.seats.all()))
