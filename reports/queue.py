"""The staff's queue: putting flagged wins in it, and which of its cases each of them sees."""

from typing import Any

from django.db.models import Count, Min, Q
from django.http import HttpRequest

from accounts.models import User
from games.admin.games import sees_flagged_wins
from games.models import Flag
from modes.clubs.models import Membership
from reports.models import Case, CaseQuerySet, is_flagged, is_reported


def add_flag(instance: Flag, created: bool, raw: bool, **kwargs: Any) -> None:
    """Gives a flagged win its case, unless a report has. A dump that is loading has its own."""
    if created and not raw:
        Case.objects.about(player_id=instance.result.player_id, game_id=instance.result_id)


def sees_reports(request: HttpRequest) -> bool:
    return request.user.has_perm("reports.view_report")


def is_open_to(request: HttpRequest) -> bool:
    return sees_reports(request) or sees_flagged_wins(request)


def cases_for(request: HttpRequest) -> CaseQuerySet:
    """Returns the cases that a member of staff may see, with `waiting_since` and `is_own`.

    Only a superuser sees reports of themselves, or of a club that they run or made: on a small
    site nobody else could answer them.
    """
    user = request.user
    assert isinstance(user, User)
    shown = Q(pk=None)
    if sees_reports(request):
        shown |= is_reported()
    if sees_flagged_wins(request):
        shown |= is_flagged()
    organised = Membership.objects.filter(player=user, is_organiser=True).values("club")
    own = Case.objects.filter(Q(player=user) | Q(club__founder=user) | Q(club__in=organised))
    is_own = Q(pk__in=own.filter(is_reported()))
    cases = Case.objects.filter(shown if user.is_superuser else shown & ~is_own)
    return cases.annotate(is_own=is_own).with_waiting_since()


def waiting_for(request: HttpRequest) -> dict[str, Any]:
    """Returns the `count` of cases that wait for someone, and the time of the `oldest`."""
    return cases_for(request).aggregate(count=Count("waiting_since"), oldest=Min("waiting_since"))
