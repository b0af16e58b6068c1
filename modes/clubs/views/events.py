import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.realtime.pacing import Appointments
from leaderboards.paging import page_number
from modes.clubs import access, honours
from modes.clubs.events import closing, grid, repeats, standings
from modes.clubs.events.listing import current_events, most_pressing
from modes.clubs.models import Event, EventPhase
from modes.clubs.views.common import private_page

# An open page fetches itself this often: briskly while people are playing together. Members differ
# in what they may open, so there is no one message to push.
_BRISK_MS, _CALM_MS = 3000, 30_000
_SHORT_WINDOW = dt.timedelta(hours=3)

_appointments = Appointments()


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    repeats.keep_sites_own()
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
    closing.catch_up(event)
    page = standings.page_of(event, page_number(request), viewer_id)
    rounds = grid.own_rounds(event, viewer_id, page.me)
    rows = [*page.entries, *([page.me] if page.me and page.me_is_elsewhere else [])]
    playing = [cell for cell in rounds if cell.is_playing]
    to_play = playing or [cell for cell in rounds if not cell.summary]
    context = {
        "event": event,
        "phase": event.phase,
        "is_organiser": is_organiser,
        "standings": page,
        "grid": grid.grid(event, rows, rounds),
        "rounds": rounds,
        "has_played": any(cell.game for cell in rounds),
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
