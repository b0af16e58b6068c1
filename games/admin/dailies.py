from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import Daily, Game, Kind, Result


def _count_by_daily(rows: QuerySet[Game] | QuerySet[Result]) -> Subquery:
    of_this_daily = rows.filter(daily=OuterRef("pk"), kind=Kind.DAILY)
    return Subquery(of_this_daily.values("daily").annotate(total=Count("pk")).values("total"))


@admin.register(Daily)
class DailyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["date", "par", "attempts", "wins"]
    list_filter = ["date"]
    list_select_related = ["layout"]
    search_fields = ["date"]
    search_help_text = "A date or a part of one, such as 2026-12."
    ordering = ["-date"]
    fields = ["date", "par", "attempts", "wins", "board", "solution"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Daily]:
        return Daily.objects.annotate(
            attempts=_count_by_daily(Game.objects.all()),
            wins=_count_by_daily(Result.objects.filter(status="won", late=False, voided=False)),
        ).order_by("-date")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def attempts(self, daily: Daily) -> int:
        return getattr(daily, "attempts", None) or 0

    def wins(self, daily: Daily) -> int:
        return getattr(daily, "wins", None) or 0

    def board(self, daily: Daily) -> str:
        return format_html("<pre>{}</pre>", daily.layout.board)
