"""Taking a result off the leaderboards, and putting it back."""

from django.db import transaction

from games.models import Result


def set_voided(result: Result, *, voided: bool, reason: str) -> None:
    result.voided, result.void_reason = voided, reason if voided else ""
    with transaction.atomic():  # with the standings, which follow the result
        result.save(update_fields=["voided", "void_reason"])
