from django.contrib import admin

from core.admin import ReadOnlyAdmin
from leaderboards.models import Rating


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin):
    """Read-only: a rating changes through results alone, so void one of those."""

    list_display = ["player", "value", "games", "last_rated_at"]
    fields = ["player", "value", "doubt", "games", "last_rated_at"]
    list_select_related = ["player"]
    search_fields = ["player__username__iexact"]
    ordering = ["score"]
