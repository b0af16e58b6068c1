"""Taking a result off the leaderboards, and putting it back."""

from django.db import transaction

from games.models import Result
from games.play import endings


def set_voided(result: Result, *, voided: bool, reason: str) -> None:
    result.voided, result.void_reason = voided, reason if voided else ""
    row = Result.objects.filter(pk=result.pk)
    with transaction.atomic():
        has_changed = row.exclude(voided=voided).update(voided=voided)
        row.update(void_reason=result.void_reason)
        if has_changed:
            endings.record_voiding(result)
