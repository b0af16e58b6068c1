"""Answering reports. It follows from the act itself, wherever in the admin that was done."""

import datetime as dt
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts import inbox
from accounts.models import Notice, User
from core.ids import new_id
from games.models import Flag
from games.play.endings import Change, Ending
from modes.clubs.events.organising import BY_AN_ORGANISER
from modes.clubs.models import Club
from reports.models import Case, Outcome, Report, ReportReason

_KIND = "report_decided"
_GONE = "gone"  # in place of an outcome, since the report goes too
# None has a name, which may be the offence, or leave with its account. They lead to the list.
_SENTENCES: dict[str, str] = {
    Outcome.NO_ACTION: gettext_noop(
        "Staff looked into your report, and took no action. Thank you for it."
    ),
    Outcome.VOIDED: gettext_noop("Staff voided the result that you reported. Thank you."),
    Outcome.BANNED: gettext_noop("Staff banned the player whom you reported. Thank you."),
    Outcome.RENAMED: gettext_noop("Staff removed the name that you reported. Thank you."),
    Outcome.CLOSED: gettext_noop("The club that you reported has closed."),
    _GONE: gettext_noop("A player whom you reported has deleted their account."),
}


def dismiss(case: Case, read_at: dt.datetime) -> None:
    """Decides that nothing is to be done about a case. What came after it was read still waits."""
    Flag.objects.filter(result=case.game_id or "", raised_at__lte=read_at).update(is_settled=True)
    _answer(Q(case=case, made_at__lte=read_at), Outcome.NO_ACTION)


def follow_void(ending: Ending, **kwargs: Any) -> None:
    """Answers the reports of a result that staff have voided.

    An organiser's void does not count: they could void their own round, and then restore it.
    """
    if ending.change is Change.VOIDED and ending.result.void_reason != BY_AN_ORGANISER:
        answer_void(ending.game.pk)


def answer_void(game_id: str) -> None:
    _answer(Q(case__game=game_id), Outcome.VOIDED)


def follow_account(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Answers every report of a player who is banned, and those of a name that has gone."""
    if created or raw or (update_fields and not {"is_active", "username"} & {*update_fields}):
        return
    of_them = Q(case__player=instance)
    if not instance.is_active:
        _answer(of_them, Outcome.BANNED)
    else:
        _answer(of_them & Q(reason=ReportReason.NAME) & ~Q(name=instance.username), Outcome.RENAMED)


def follow_closing(club: Club, **kwargs: Any) -> None:
    """Answers the reports of a club. Those of its members still wait."""
    _answer(Q(case__club=club, case__player=None), Outcome.CLOSED)


def follow_lost_name(club: Club, **kwargs: Any) -> None:
    _answer(Q(case__club=club, reason=ReportReason.NAME), Outcome.RENAMED)


def follow_deletion(instance: User, **kwargs: Any) -> None:
    """Tells those whose reports are about to go with the account that they are about."""
    _tell(Report.objects.filter(case__player=instance, outcome=""), _GONE)


def _answer(which: Q, outcome: Outcome) -> None:
    """Gives those reports that still wait their outcome, and tells whoever made them."""
    with transaction.atomic():
        # Locked, so that of two decisions at once only the first answers.
        waiting = Report.objects.filter(which, outcome="").select_for_update(of=["self"])
        if reports := list(waiting.order_by("pk")):
            _tell(reports, outcome)
            waiting.filter(pk__in=[report.pk for report in reports]).update(
                outcome=outcome, decided_at=timezone.now()
            )


def _tell(reports: Iterable[Report], outcome: str) -> None:
    """Tells each reporter once, however many of the reports are theirs."""
    values = {report.reporter_id: {"outcome": outcome} for report in reports}
    inbox.tell_each(values, _KIND, about=new_id(), path=reverse("reports:own"))


def _word(notice: Notice) -> str:
    return gettext(_SENTENCES[notice.values["outcome"]])


inbox.declare({_KIND: _word})
