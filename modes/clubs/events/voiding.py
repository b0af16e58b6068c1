"""An organiser's voiding of an attempt, and its undoing. Staff void a result in the admin."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Entrant, Result
from games.moderation.voiding import set_voided
from modes.clubs.events.counting import queue_counts
from modes.clubs.models import Attempt, Event
from modes.clubs.refusals import NoSuchAttempt, NothingToRestore, VoidedAlready, VoidedByStaff

_BY_AN_ORGANISER = "By a club's organiser."


def attempts_that_are_over(event: Event) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(entry__event=event)
    attempts = attempts.exclude(entrant__status="", entrant__game__isnull=False)
    return attempts.select_related("entry__player", "entrant", "round__event__club")


def void(event: Event, attempt_id: int, reason: str) -> Attempt:
    attempt = _find(event, attempt_id)
    if attempt.entrant.voided:
        raise VoidedAlready().leading_to(event.get_absolute_url())
    return _set(attempt, reason)


def restore(event: Event, attempt_id: int) -> Attempt:
    attempt = _find(event, attempt_id)
    if not attempt.entrant.voided:
        raise NothingToRestore().leading_to(event.get_absolute_url())
    by_staff = Result.objects.filter(game=attempt.entrant.game_id or "")
    if not attempt.void_reason or by_staff.exclude(void_reason=_BY_AN_ORGANISER).exists():
        raise VoidedByStaff().leading_to(event.get_absolute_url())
    return _set(attempt, "")


def _find(event: Event, attempt_id: int) -> Attempt:
    if not (attempt := attempts_that_are_over(event).filter(pk=attempt_id).first()):
        raise NoSuchAttempt().leading_to(event.get_absolute_url())
    return attempt


def _set(attempt: Attempt, reason: str) -> Attempt:
    """Voids an attempt for this reason, or restores it if the reason is empty."""
    voided = bool(reason)
    with transaction.atomic():
        if result := Result.objects.filter(game=attempt.entrant.game_id or "").first():
            set_voided(result, voided=voided, reason=_BY_AN_ORGANISER)
        else:  # its player's account has been deleted
            Entrant.objects.filter(pk=attempt.entrant_id).update(voided=voided)
            queue_counts(Q(pk=attempt.pk))
        Attempt.objects.filter(pk=attempt.pk).update(void_reason=reason)
    return attempt
