from django.contrib import admin
from django.http import HttpRequest

from core.admin import ReadOnlyAdmin, link_to_list, with_links
from games.models import Result
from modes.streaks.mode import STREAK
from modes.streaks.models import Streak


@admin.register(Streak)
class StreakAdmin(ReadOnlyAdmin):
    """The list of streaks. It is read-only: to change a streak, void one of its results."""

    list_display = ["player", "variant", "current", "best", "last_ended_at", "results"]
    fields = ["player", "variant", "current", "last_ended_at", "best", "best_reached_at", "results"]
    list_filter = ["variant"]
    list_select_related = ["player"]
    search_fields = ["player__folded_name__exact"]
    search_help_text = "A player's name. Voiding or restoring a result recounts its streak."
    ordering = ["-best"]

    @with_links(Result)
    def results(self, request: HttpRequest, streak: Streak) -> str:
        query = {"kind__exact": STREAK.kind, "variant": streak.variant, "q": str(streak.player)}
        return link_to_list(request, Result, "Its results", **query)
