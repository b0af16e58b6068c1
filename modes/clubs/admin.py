from dataclasses import fields
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.html import format_html_join

from core.admin import (
    LinkingAdmin,
    ReadOnlyAdmin,
    link_to_list,
    link_to_row,
    side_by_side,
    with_a_reason,
    with_links,
)
from core.refusals import Refusal
from games.admin.games import result_and_replay
from games.models import Game, Result
from modes.clubs import notices, running
from modes.clubs.events import organising, scheduling, standings
from modes.clubs.events.plans import Plan, checked
from modes.clubs.events.scoring import written
from modes.clubs.forms import add_refusal, note_what_was_seen
from modes.clubs.models import Attempt, Club, Event, EventPhase, Repeat
from modes.clubs.refusals import ClubClosed, EventStarted, NotRepeating

_PLANNED = [field.name for field in fields(Plan)]


def close(request: HttpRequest, club: Club, reason: str) -> None:
    if club.closed_at:
        raise ClubClosed
    running.close_club(club)
    notices.tell_of_closing(club)


def take_name(request: HttpRequest, club: Club, reason: str) -> None:
    running.take_name_from(club)


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "members", "founder", "created_at", "closed_at"]
    fields = ["id", "name", "founder", "created_at", "closed_at", "its_events", "its_members"]
    list_select_related = ["founder"]
    search_fields = ["name", "id__exact", "memberships__player__folded_name__exact"]
    search_help_text = "A club's name or id, or a member's name."
    ordering = ["-created_at"]
    actions = [
        with_a_reason("close", "Close the chosen clubs", "Closed", close, "moderate"),
        with_a_reason(
            "take_name", "Remove the chosen clubs' names", "Name removed", take_name, "moderate"
        ),
    ]
    view_on_site = False  # its page is for its members

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.annotate(size=Count("memberships", distinct=True))

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_club")

    @admin.display(ordering="size")
    def members(self, club: Any) -> int:
        return int(club.size)

    @with_links(Event)
    def its_events(self, request: HttpRequest, club: Club) -> str:
        return link_to_list(request, Event, "Events", q=club.pk)

    @with_links()
    def its_members(self, request: HttpRequest, club: Club) -> str:
        lines = (
            side_by_side(
                link_to_row(request, member.player),
                "organiser" if member.is_organiser else "",
                f"joined {date_format(member.joined_at)}",
            )
            for member in club.memberships.select_related("player").order_by("joined_at", "pk")
        )
        return format_html_join("", "<div>{}</div>", ([line] for line in lines))


class PublicEventForm(forms.ModelForm):  # type: ignore[type-arg]
    repeats = forms.BooleanField(required=False, label="Repeat it every week")
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    plan: Plan

    class Meta:
        help_texts = {
            "starts_at": "In UTC.",
            "ends_at": "In UTC.",
            "time_zone": "Its page gives times in this zone, and a repeat keeps its hour there.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["repeats"] = self.instance.repeats
        if self.instance.starts_at:
            note_what_was_seen(self, self.instance)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                plan = Plan(**{name: self.cleaned_data[name] for name in _PLANNED})
                self.plan = checked(plan, self.instance)
                if self.instance.starts_at:
                    seen = self.cleaned_data["seen"]
                    organising.require_changeable(self.instance, self.plan, seen)
            except Refusal as refusal:
                add_refusal(self, refusal)
        return self.cleaned_data


@admin.register(Event)
class EventAdmin(LinkingAdmin):
    """The events. One that is added here is public, and can be changed until it starts."""

    form = PublicEventForm
    list_display = ["name", "club", "phase", "starts_at", "ends_at", "deals", "weekly"]
    list_filter = [("club", admin.EmptyFieldListFilter), "starts_at"]
    list_select_related = ["club", "repeat"]
    search_fields = ["name", "id__exact", "club__id__exact", "club__name"]
    search_help_text = "The name or id of an event or of its club."
    ordering = ["-starts_at"]
    actions = [
        with_a_reason(
            "cancel",
            "Cancel the chosen events, and their repeats",
            "Cancelled",
            lambda request, event, reason: organising.cancel(event),
            "change",
        )
    ]

    def get_fields(self, request: HttpRequest, obj: Event | None = None) -> list[Any]:
        if obj is None or self.has_change_permission(request, obj):
            return [*_PLANNED, "seen"] if obj else list(_PLANNED)
        return [*_PLANNED[:-1], "weekly", "club", "creator", "closed_at", "leaders", "attempts"]

    def has_change_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        # As it is stored: a form that is refused has already put its own dates on `obj`.
        stored = obj and Event.objects.filter(pk=obj.pk).first()
        is_fixed = stored and (stored.club_id or stored.phase is not EventPhase.UPCOMING)
        return not is_fixed and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Refuses a change to an event that started while its form was open."""
        if request.method == "POST" and self.has_change_permission(request):
            event = self.get_object(request, object_id)
            if event and not event.club_id and event.phase is not EventPhase.UPCOMING:
                self.message_user(request, str(EventStarted()), messages.ERROR)
                return redirect("admin:clubs_event_change", event.pk)
        return super().change_view(request, object_id, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Event, form: Any, change: bool) -> None:
        if change:
            organising.change(obj, form.plan)
        else:
            obj.creator_id = request.user.pk
            organising.make_public(obj, form.plan)

    def view_on_site(self, event: Event) -> str | None:
        return None if event.club_id else event.get_absolute_url()

    @admin.display(boolean=True)
    def weekly(self, event: Event) -> bool:
        return event.repeats

    def leaders(self, event: Event) -> str:
        rows = standings.page_of(event, 1, None).entries
        lines = ((row.line.rank, row.entry, written(row.line.half_points)) for row in rows)
        return format_html_join("", "<div>{}. {}, {}</div>", lines)

    @with_links(Attempt)
    def attempts(self, request: HttpRequest, event: Event) -> str:
        return link_to_list(request, Attempt, "Attempts", q=event.pk)


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyAdmin):
    """The attempts at rounds. To void one, follow the link to its result."""

    list_display = ["event", "player", "number", "status", "voided", "void_reason", "links"]
    list_display_links = None
    list_select_related = ["entry__player", "entrant", "round__event"]
    search_fields = ["entry__event__id__exact", "entry__player__folded_name__exact"]
    search_help_text = "An event's id, or a player's name."
    ordering = ["-pk"]

    def event(self, attempt: Attempt) -> str:
        return str(attempt.round.event)

    def player(self, attempt: Attempt) -> str:
        return str(attempt.entry.player or attempt.entry)

    @admin.display(description="Round")
    def number(self, attempt: Attempt) -> int:
        return attempt.round.number

    def status(self, attempt: Attempt) -> str:
        return attempt.entrant.status or "unfinished"

    @admin.display(boolean=True)
    def voided(self, attempt: Attempt) -> bool:
        return attempt.entrant.voided

    @with_links(Result, Game)
    def links(self, request: HttpRequest, attempt: Attempt) -> str:
        game_id = attempt.entrant.game_id
        if not (attempt.entrant.status and game_id):
            return ""
        return result_and_replay(request, game_id)


def _switch_off(request: HttpRequest, repeat: Repeat, reason: str) -> None:
    """Ends a repeat after its latest event that has begun."""
    events = list(repeat.events.order_by("-number")[:2])
    if not events:
        raise NotRepeating
    begun = (event for event in events if event.phase is not EventPhase.UPCOMING)
    scheduling.end_repeat(next(begun, events[0]))


def _switch_on(request: HttpRequest, repeat: Repeat, reason: str) -> None:
    if not (latest := repeat.latest):
        raise NotRepeating
    scheduling.resume_repeat(latest)


@admin.register(Repeat)
class RepeatAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "club", "is_sites_own", "is_running"]
    list_display_links = None
    list_filter = ["is_running", "is_sites_own"]
    ordering = ["-is_sites_own", "-is_running", "-pk"]
    list_per_page = 25
    actions = [
        with_a_reason("off", "Switch off the chosen repeats", "Off", _switch_off, "switch"),
        with_a_reason("on", "Switch on the chosen repeats", "On", _switch_on, "switch"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Repeat]:
        return Repeat.objects.exclude(events=None)

    def has_switch_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_repeat")

    def club(self, repeat: Repeat) -> str:
        latest = repeat.latest
        return str(latest.club) if latest and latest.club else "Public"
