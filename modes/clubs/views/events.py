"""The pages of events, and those on which a club's organisers run them."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import search_players
from accounts.visitors import Visitor
from core.admin import ReasonForm
from core.realtime.pacing import Appointments
from core.refusals import Refusal
from core.views import post_or_redirect
from core.zones import zone_names
from leaderboards.paging import page_number
from modes.clubs import access, honours
from modes.clubs.events import counting, organising, scheduling, standings
from modes.clubs.events.listing import current_events, most_pressing
from modes.clubs.events.plans import Plan
from modes.clubs.forms import EventForm, add_refusal
from modes.clubs.models import Club, Event, EventPhase
from modes.clubs.refusals import ClubClosed, EventStarted, NoReason, OrganisersOnly, UnknownAction
from modes.clubs.running import CHANGES
from modes.clubs.views.common import number_in, private_page

ATTEMPTS_A_PAGE = 50
# Translators: "It" is an event.
_REPEAT_ENDED = gettext_lazy("It no longer repeats.")
# An open page fetches itself this often: briskly while people are playing together. Members differ
# in what they may open, so there is no one message to push.
_BRISK_MS, _CALM_MS = 3000, 30_000
_SHORT_WINDOW = dt.timedelta(hours=3)

_appointments = Appointments()


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    scheduling.keep_sites_own()
    events = current_events(request.user.pk)
    context = {
        "events": events,
        "first_event": most_pressing(events),
        "past": honours.past_events(None, request.GET.get("page")),
    }
    return render(request, "clubs/events.html", context)


@require_safe
@private_page
def event_page(request: HttpRequest, event_id: str) -> HttpResponse:
    viewer_id = request.user.pk
    event, is_organiser = access.known_event(viewer_id, event_id)
    counting.catch_up(event)
    page = standings.page_of(event, page_number(request), viewer_id)
    rounds = standings.own_rounds(event, viewer_id, page.me)
    rows = [*page.entries, *([page.me] if page.me and page.me_is_elsewhere else [])]
    playing = [cell for cell in rounds if cell.is_playing]
    to_play = playing or [cell for cell in rounds if not cell.summary]
    context = {
        "event": event,
        "phase": event.phase,
        "is_organiser": is_organiser,
        "standings": page,
        "grid": standings.grid(event, rows, rounds),
        "rounds": rounds,
        "next_round": next(iter(to_play), None),
        "closes_first": event.ends_at < timezone.now() + event.attempt_lasts,
        "podium": honours.podium_of(event) if event.closed_at else [],
        "following": _following(event),
        "now": timezone.now(),
    }
    if not event.closed_at:
        is_brisk = event.ends_at - timezone.now() < _SHORT_WINDOW
        context["sweep_ms"] = _BRISK_MS if is_brisk else _CALM_MS
        context["pause_ms"] = _appointments.next_in_ms()
    return render(request, "clubs/event.html", context)


def _following(event: Event) -> Event | None:
    """Returns the next event of the same repeat that is not over, once this one has opened."""
    if not event.repeat_id or event.phase is EventPhase.UPCOMING:
        return None
    later = Event.objects.filter(repeat=event.repeat_id, number__gt=event.number)
    return later.filter(ends_at__gt=timezone.now()).order_by("number").first()


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def new_event(request: HttpRequest, club_id: str) -> HttpResponse:
    visitor, club = Visitor.of(request), access.organiser(request.user.pk, club_id).club
    if club.closed_at:
        raise ClubClosed
    make = partial(organising.make_for_club, visitor, club_id, once=True)
    return _form_page(request, club, None, make)


@require_http_methods(["GET", "HEAD", "POST"])
@private_page
def edit_event(request: HttpRequest, event_id: str) -> HttpResponse:
    event = access.organised_event(request.user.pk, event_id)
    if event.phase is not EventPhase.UPCOMING:
        raise EventStarted().leading_to(event.get_absolute_url())

    def change(plan: Plan) -> Event:
        organising.PLANS.spend(Visitor.of(request))
        changed = organising.change(event, plan, seen=request.POST.get("seen", ""))
        messages.success(request, _("Your changes are saved."))
        if event.repeats and not plan.repeats:
            messages.success(request, _REPEAT_ENDED)
        return changed

    return _form_page(request, event.club, event, change)


@post_or_redirect("events:event")
@private_page
def act(request: HttpRequest, event_id: str) -> HttpResponse:
    event = access.organised_event(request.user.pk, event_id)
    CHANGES.spend(Visitor.of(request))
    match request.POST.get("action"):
        case "cancel":
            organising.cancel(event, by=request.user.pk)
            messages.success(request, _("{event} is cancelled.").format(event=event))
            return redirect("clubs:club", event.club_id)
        case "end_repeat":
            scheduling.end_repeat(event)
            messages.success(request, _REPEAT_ENDED)
            return redirect(event)
        case "void":
            form = ReasonForm(request.POST)
            if not form.is_valid():
                raise NoReason().leading_to(event.get_absolute_url())
            done = organising.void_attempt(
                event, number_in(request, "attempt"), form.cleaned_data["reason"]
            )
            # Translators: {attempt} is such as "ada, round 2".
            messages.success(request, _("Voided: {attempt}.").format(attempt=done))
        case "restore":
            done = organising.restore_attempt(event, number_in(request, "attempt"))
            messages.success(request, _("Restored: {attempt}.").format(attempt=done))
        case _:
            raise UnknownAction
    return redirect("events:attempts", event_id)


@require_safe
@private_page
def attempts(request: HttpRequest, event_id: str) -> HttpResponse:
    event = access.organised_event(request.user.pk, event_id)
    counting.catch_up(event)
    found = organising.attempts_that_are_over(event)
    if name := request.GET.get("player", "").strip():
        found = found.filter(entry__player__in=search_players(name))
    in_order = found.order_by("entry__player__folded_name", "entry", "round__number")
    page = Paginator(in_order, ATTEMPTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "clubs/attempts.html", {"event": event, "page": page, "name": name})


@require_safe
@private_page
def spreadsheet(request: HttpRequest, event_id: str) -> HttpResponse:
    event, is_organiser = access.known_event(request.user.pk, event_id)
    if not (is_organiser or (request.user.is_staff and not event.club_id)):
        raise OrganisersOnly
    counting.catch_up(event)
    day = event.starts_at.astimezone(event.zone).date()
    filename = f"{slugify(event.name, allow_unicode=True) or 'event'}-{day}.csv"
    return HttpResponse(
        standings.as_csv(event).encode("utf-8-sig"),  # without the mark, Excel misreads accents
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _form_page(
    request: HttpRequest, club: Club | None, event: Event | None, store: Callable[[Plan], Event]
) -> HttpResponse:
    """Shows the form for an event, and passes a valid plan to `store`."""
    form = EventForm(request.POST if request.method == "POST" else None, event)
    if form.is_valid():
        try:
            return redirect(store(form.plan))
        except Refusal as refusal:
            add_refusal(form, refusal)
    context = {"club": club, "event": event, "form": form, "zones": zone_names().values()}
    return render(request, "clubs/event_form.html", context)
