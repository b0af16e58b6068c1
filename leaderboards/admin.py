from django.contrib import admin

from core.admin import ReadOnlyAdmin
from leaderboards.models import Rating


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin):
    """The list of ratings. It is read-only: to change a rating, void one of its results."""

    list_display = ["player", "value", "games", "last_rated_at"]
    fields = ["player", "value", "doubt", "games", "last_rated_at"]
    list_select_related = ["player"]
    search_fields = ["player__folded_name__exact"]
    ordering = ["score"]
