"""Taking a result off the leaderboards, and putting it back."""

from django.db import transaction

from games.models import Flag, Result
from games.play import endings


def set_voided(result: Result, *, voided: bool, reason: str) -> None:
    """Voids or restores a result. Either way it has been judged, so any flag on it is settled."""
    result.voided = voided
    result.void_reason = reason if voided else ""
    row = Result.objects.filter(pk=result.pk)
    with transaction.atomic():
        has_changed = row.exclude(voided=voided).update(voided=voided)
        row.update(void_reason=result.void_reason)
        Flag.objects.filter(result=result).update(is_settled=True)
        if has_changed:
            endings.record_voiding(result)
