from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from core.refusals import Refusal
from games.dealing import dailies
from games.dealing.shuffles import fresh_layout
from games.models import Daily, Game, Result
from games.moderation.dailies import entered_layout, require_future, set_daily


def _count_by_daily(rows: QuerySet[Game] | QuerySet[Result]) -> Subquery:
    of_this_daily = rows.filter(daily=OuterRef("pk"))
    return Subquery(of_this_daily.values("daily").annotate(total=Count("pk")).values("total"))


class DailyForm(forms.ModelForm):  # type: ignore[type-arg]
    new_board = forms.CharField(
        required=False,
        widget=forms.Textarea({"class": "vLargeTextField"}),
        help_text="In any import format. Left empty, a fresh winnable deal is shuffled.",
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            text = self.cleaned_data["new_board"]
            try:
                require_future(self.cleaned_data.get("date") or self.instance.date)
                self.layout = entered_layout(text) if text else fresh_layout()
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return self.cleaned_data


@admin.register(Daily)
class DailyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["date", "par", "attempts", "wins"]
    list_filter = ["date"]
    list_select_related = ["layout"]
    search_fields = ["date"]
    search_help_text = "A date or a part of one, such as 2026-12."
    ordering = ["-date"]
    form = DailyForm
    actions = ["deal_again"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Daily]:
        return Daily.objects.annotate(
            attempts=_count_by_daily(Game.objects.daily_attempts()),
            wins=_count_by_daily(Result.objects.dailies_won()),
        ).order_by("-date")

    def get_readonly_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[str]:
        return ["date", "par", "attempts", "wins", "board", "solution"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[Any]:
        editable = ["new_board"] if not obj or self.has_change_permission(request, obj) else []
        return [*(self.get_readonly_fields(request, obj) or ["date"]), *editable]

    def save_model(self, request: HttpRequest, obj: Daily, form: DailyForm, change: bool) -> None:
        set_daily(obj.date, form.layout)

    def construct_change_message(
        self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any
    ) -> Any:
        return "Board entered." if form.cleaned_data["new_board"] else "Dealt afresh."

    @admin.action(description="Deal the chosen future dailies again", permissions=["change"])
    def deal_again(self, request: HttpRequest, chosen: QuerySet[Daily]) -> None:
        for daily in chosen:
            try:
                set_daily(daily.date, fresh_layout())
            except Refusal as refusal:
                self.message_user(request, str(refusal), messages.ERROR)
            else:
                self.log_change(request, daily, "Dealt afresh.")
                self.message_user(request, f"{daily} has a new deal.")

    def has_change_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        has_begun = obj is not None and obj.date <= dailies.today()
        return not has_begun and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def attempts(self, daily: Daily) -> int:
        return getattr(daily, "attempts", None) or 0

    def wins(self, daily: Daily) -> int:
        return getattr(daily, "wins", None) or 0

    def board(self, daily: Daily) -> str:
        return format_html("<pre>{}</pre>", daily.layout.board)
