"""The admin's page for the queue. Each decision is another page's act, with its permission."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ActionForm
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Count, F, Model, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import admin as players
from accounts.visitors import Visitor
from core.admin import ReadOnlyAdmin, link, link_to_row, with_a_reason, with_links
from core.refusals import Refusal
from games.access.sight import spoiler_in
from games.admin import results
from games.admin.games import replay_and_log, sees_flagged_wins
from games.play.endings import set_voided
from modes.clubs import admin as clubs
from modes.clubs.events.organising import BY_AN_ORGANISER
from reports import outcomes, queue, refusals
from reports.models import Case, Report, is_flagged, is_reported

MOST_REPORTS_SHOWN = 50  # of one case

Act = Callable[[HttpRequest, Any, str], None]

# By a case's field: the permissions that act on it, and the refusal if it is empty.
_PERMISSIONS = {
    "game": ["games.change_result"],
    "player": ["accounts.ban_user", "accounts.change_user"],
    "club": ["clubs.change_club"],
}
_NOT_ABOUT: dict[str, type[Refusal]] = {
    "game": refusals.NotAboutAGame,
    "player": refusals.NotAboutAPlayer,
    "club": refusals.NotAboutAClub,
}


class ListedForm(ActionForm):
    """The list's form for actions, which says when its rows were read."""

    listed_at = forms.DateTimeField(
        label="",
        required=False,
        initial=lambda: timezone.now().isoformat(),
        widget=forms.HiddenInput,
    )


def _listed_at(request: HttpRequest) -> dt.datetime:
    form = ListedForm(request.POST)
    form.full_clean()
    return form.cleaned_data.get("listed_at") or timezone.now()


def _lock(request: HttpRequest, case: Case) -> Any:
    """Reads a case again, with `waiting_since`. It refuses one that was decided meanwhile."""
    list(Case.objects.filter(pk=case.pk).select_for_update(no_key=True).values("pk"))
    if not (fresh := Case.objects.with_waiting_since().filter(pk=case.pk).first()):
        raise refusals.AlreadyDecided
    since, kind = _listed_at(request), ContentType.objects.get_for_model(Case)
    logged = LogEntry.objects.filter(content_type=kind, object_id=case.pk, action_time__gt=since)
    if logged.exists() or case.reports.filter(decided_at__gt=since).exists():
        raise refusals.DecidedMeanwhile
    return fresh


def _part_of(field: str, case: Case) -> Any:
    part: Model | None = getattr(case, field)
    if not part:
        raise _NOT_ABOUT[field]
    return part


def _on_its(field: str, name: str, description: str, done: str, act: Act, permission: str) -> Any:
    """Makes an action of what another page does to a player or a club. It is logged there too."""

    def decide(request: HttpRequest, case: Case, reason: str) -> None:
        part = _part_of(field, _lock(request, case))
        act(request, part, reason)
        admin.site.get_model_admin(type(part)).log_change(request, part, f"{done}: {reason}")

    return with_a_reason(name, description, done, decide, permission, partial(_part_of, field))


def _void(request: HttpRequest, case: Case, reason: str) -> None:
    """Voids a result, or makes an organiser's void the staff's, so that they cannot undo it."""
    result = _part_of("game", _lock(request, case)).result
    if result.void_reason == BY_AN_ORGANISER:
        set_voided(result, voided=True, reason=reason)
        outcomes.answer_void(result.pk)
    else:
        results.void(request, result, reason)


def _dismiss(request: HttpRequest, case: Case, reason: str) -> None:
    field = "game" if case.game_id else "player" if case.player_id else "club"
    if not any(map(request.user.has_perm, _PERMISSIONS[field])):
        raise refusals.NotYoursToDismiss
    if not _lock(request, case).waiting_since:
        raise refusals.AlreadyDecided
    outcomes.dismiss(case, _listed_at(request))


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("waiting", "Waiting"), ("decided", "Decided")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        return queryset.filter(waiting_since__isnull=self.value() == "decided")


class SubjectFilter(admin.SimpleListFilter):
    title = parameter_name = "subject"
    matches = {
        "flagged": ("Flagged wins", is_flagged()),
        "game": ("Reported games", is_reported() & Q(game__isnull=False)),
        "player": ("Reported players", Q(game=None, player__isnull=False)),
        "club": ("Reported clubs", Q(club__isnull=False)),
    }

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.matches.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        return queryset.filter(self.matches.get(self.value() or "", ("", Q()))[1])


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    """The queue, with what has waited longest at the top."""

    list_display = ["about", "why", "decision"]
    fields = ["about", "why", "decision"]
    list_display_links = None  # the list holds all there is, and the actions
    list_filter = [StateFilter, SubjectFilter, "game__kind"]
    list_per_page = 25
    search_fields = ["player__folded_name__exact", "game__id__exact", "club__name"]
    action_form = ListedForm
    actions = [
        with_a_reason("dismiss", "Take no action: any win stands", "No action", _dismiss, "any"),
        with_a_reason(
            "void", "Void the result", "Voided", _void, "void", partial(_part_of, "game")
        ),
        _on_its("player", "ban", "Ban the player", "Banned", players.ban, "ban"),
        _on_its(
            "player",
            "take_name",
            "Make the player choose a new name",
            "Name removed",
            players.take_name,
            "rename",
        ),
        _on_its(
            "club",
            "take_club_name",
            "Remove the club's name",
            "Name removed",
            clubs.take_name,
            "club",
        ),
        _on_its("club", "close", "Close the club", "Closed", clubs.close, "club"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        latest = Report.objects.select_related("reporter").order_by(
            F("decided_at").desc(nulls_first=True), "-made_at"
        )
        return (
            queue.cases_for(request)
            .annotate(report_count=Count("reports"))
            .select_related("player", "club", "game__layout", "game__embargo", "game__result__flag")
            .prefetch_related(Prefetch("reports", latest[:MOST_REPORTS_SHOWN], to_attr="latest"))
            .order_by(F("waiting_since").asc(nulls_last=True), "-pk")
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Reports and flagged wins"})

    def has_view_permission(self, request: HttpRequest, obj: Case | None = None) -> bool:
        return queue.is_open_to(request)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return queue.is_open_to(request)

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_result")

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.ban_user")

    def has_rename_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_user")

    def has_club_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_club")

    def has_any_permission(self, request: HttpRequest) -> bool:
        return any(request.user.has_perm(name) for each in _PERMISSIONS.values() for name in each)

    @with_links()
    def about(self, request: HttpRequest, case: Case) -> str:
        context = {
            "player": case.player and link_to_row(request, case.player),
            "club": case.club and link_to_row(request, case.club),
            "game": case.game,
            "replay": _replay(request, case),
        }
        return render_to_string("reports/admin/about.html", context)

    @with_links()
    def why(self, request: HttpRequest, case: Any) -> str:
        context = {
            "case": case,
            "flag": sees_flagged_wins(request) and case.flag,
            "reports": case.latest if queue.sees_reports(request) else [],
        }
        return render_to_string("reports/admin/why.html", context)

    def decision(self, case: Any) -> str:
        if case.waiting_since:
            return "Waiting"
        if case.player and not case.player.is_active:
            return "Player banned"
        if case.game:
            result = case.game.result
            return f"Voided: {result.void_reason}" if result.voided else "Stands"
        return str(case.latest[0].get_outcome_display())


def _replay(request: HttpRequest, case: Case) -> str:
    """Returns links to a case's game. A report opens nothing that the site itself would not."""
    if not (game := case.game):
        return ""
    if links := replay_and_log(request, game.pk, is_flagged=bool(case.flag)):
        return links
    if not game.public or (game.is_embargoed and spoiler_in(Visitor.of(request), game)):
        return ""
    return link(reverse("games:replay", args=[game.pk]), "Replay")
