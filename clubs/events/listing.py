"""Which events a player can find."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from clubs.access import is_known_to
from clubs.models import Attempt, Event


def known_events(player_id: int | None) -> QuerySet[Event]:
    """The public ones, and those of their clubs."""
    return Event.objects.filter(is_known_to(player_id)).select_related("club", "repeat")


def current_events(player_id: int | None) -> QuerySet[Event]:
    """Open or to come, the first to open first. Adds `rounds_played`.

    Of a repeat, next week's is left out while this week's is open.
    """
    not_over = Q(ends_at__gt=timezone.now())
    earlier = Event.objects.filter(
        not_over, repeat=OuterRef("repeat"), number__lt=OuterRef("number")
    )
    theirs = Attempt.objects.filter(entry__event=OuterRef("pk"), entry__player=player_id or 0)
    played = theirs.values("entry").annotate(count=Count("pk")).values("count")
    events = known_events(player_id).filter(not_over, ~Exists(earlier))
    return events.annotate(rounds_played=Coalesce(Subquery(played), 0)).order_by("starts_at", "pk")
