"""The admin's pages for dailies, where staff can choose the cards of a future one."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from core.refusals import Refusal
from games.dealing import dailies
from games.engine.history import Status
from games.models import Daily, Game
from games.moderation.dailies import entered_layout, require_future, set_daily
from games.refusals import DateTaken
from games.templatetags.game_figures import par_in_words


def _count_by_daily(games: QuerySet[Game]) -> Subquery:
    """Returns a subquery that counts the `games` of each daily."""
    of_this_daily = games.filter(daily=OuterRef("pk"))
    return Subquery(of_this_daily.values("daily").annotate(total=Count("pk")).values("total"))


_PUBLISHED_BOARD_WARNING = (
    "The site refuses numbered deals and boards that it has seen, but cannot tell whether a board "
    "or its solution is published elsewhere. Whoever has seen it should not compete on it."
)


class DailyForm(forms.ModelForm):  # type: ignore[type-arg]
    new_board = forms.CharField(
        required=False,
        widget=forms.Textarea({"class": "vLargeTextField"}),
        error_messages={
            "required": "Nothing was changed. Enter a board, or use the list's action for a fresh "
            "shuffle."
        },
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_new = self.instance.date is None
        if field := self.fields.get("new_board"):
            field.required = not self.is_new
            effect = (
                "Left empty, a fresh winnable deal is shuffled."
                if self.is_new
                else "It replaces the board above."
            )
            field.help_text = f"In any import format. {effect} {_PUBLISHED_BOARD_WARNING}"

    def clean(self) -> dict[str, Any]:
        """Checks the date and the board, and leaves the layout to be saved in `self.layout`."""
        if not self.errors:
            text = self.cleaned_data["new_board"]
            date = self.cleaned_data.get("date") or self.instance.date
            try:
                require_future(date)
                if self.is_new and Daily.objects.filter(date=date).exists():
                    raise DateTaken(date=str(date))
                self.layout = entered_layout(text, date) if text else dailies.winnable_layout()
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
        attempts = Game.objects.daily_attempts()
        wins = attempts.filter(result__status=Status.WON, result__late=False, result__voided=False)
        return Daily.objects.annotate(
            attempts=_count_by_daily(attempts), wins=_count_by_daily(wins)
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[str]:
        return ["date", "par", "attempts", "wins", "board", "solution"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[Any]:
        editable = ["new_board"] if not obj or self.has_change_permission(request, obj) else []
        return [*(self.get_readonly_fields(request, obj) or ["date"]), *editable]

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        """Runs Django's view outside its transaction.

        On SQLite, solving a board inside a transaction would hold up play.
        """
        view = self._changeform_view  # type: ignore[attr-defined]
        return cast(HttpResponse, view(request, object_id, form_url, extra_context))

    def save_model(self, request: HttpRequest, obj: Daily, form: DailyForm, change: bool) -> None:
        set_daily(obj.date, form.layout)
        if form.cleaned_data["new_board"]:
            self.message_user(request, _PUBLISHED_BOARD_WARNING, messages.WARNING)

    def view_on_site(self, daily: Daily) -> str | None:
        """Returns the daily's address, or None before its date, when it has no page."""
        return daily.get_absolute_url() if daily.date <= dailies.today() else None

    def construct_change_message(
        self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any
    ) -> Any:
        return "Board entered." if form.cleaned_data["new_board"] else "Dealt afresh."

    @admin.action(description="Deal the chosen future dailies again", permissions=["change"])
    def deal_again(self, request: HttpRequest, chosen: QuerySet[Daily]) -> None:
        for daily in chosen:
            try:
                set_daily(daily.date, dailies.winnable_layout())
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

    def par(self, daily: Daily) -> str:
        return par_in_words(daily.layout)

    def attempts(self, daily: Daily) -> int:
        return getattr(daily, "attempts", None) or 0

    def wins(self, daily: Daily) -> int:
        return getattr(daily, "wins", None) or 0

    def board(self, daily: Daily) -> str:
        return format_html("<pre>{}</pre>", daily.layout.board)
