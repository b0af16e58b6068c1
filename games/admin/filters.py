from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game
from games.modes import every_mode


class KindFilter(admin.AllValuesFieldListFilter):
    """Lists the modes, since finding the kinds that are stored would read every row."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lookup_choices = [mode.kind for mode in every_mode()]  # type: ignore[assignment]


class OutcomeFilter(admin.SimpleListFilter):
    title = "outcome"
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in ("unfinished", "won", "resigned", "expired")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "unfinished":
            return queryset.filter(result=None)
        return queryset.filter(result__status=self.value()) if self.value() else queryset
