"""Making a report: what can be reported, by whom, and how often."""

import datetime as dt
from typing import Any, NamedTuple

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.players import find_player
from accounts.refusals import AlreadyBanned
from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.limits import Allowance
from core.lines import has_controls
from core.words import gettext_noop
from games.access.sight import known_game
from games.models import Game
from games.refusals import AlreadyVoided
from modes.clubs import access
from modes.clubs.models import Club
from modes.clubs.refusals import ClubClosed, NoSuchMember
from reports import refusals
from reports.models import LONGEST_NOTE, Case, Outcome, Report, ReportReason

MOST_WAITING = 20  # of one player's
AGAIN_AFTER = dt.timedelta(days=7)  # a report on which staff took no action

REPORTS = Allowance(gettext_noop("reports"), per_player=10, per_address=30)


class Subject(NamedTuple):
    """What is reported: a player, perhaps with a game or in a club; or a club."""

    player: User | None = None
    game: Game | None = None
    club: Club | None = None

    @property
    def path(self) -> str:
        """The page that the reporter came from."""
        if self.game:
            return reverse("games:replay", args=[self.game.pk])
        owner = self.club or self.player
        assert owner
        return owner.get_absolute_url()


def find_subject(visitor: Visitor, *, player: str = "", game: str = "", club: str = "") -> Subject:
    """Returns what a name and ids stand for, or refuses what the visitor cannot report.

    A game or a club that they may not know of is refused as it is everywhere else.
    """
    if not visitor.user_id:
        raise refusals.SignInToReport
    if game and club:
        raise refusals.GameAndClub
    named = find_player(player) if player else None
    if game:
        subject = _in_game(known_game(visitor, game), named)
    elif club:
        subject = _in_club(access.membership(visitor.user_id, club).club, named)
    elif named:
        subject = Subject(named)
    else:
        raise refusals.NothingReported
    if subject.player and subject.player.is_demo:
        raise refusals.NoAccountToReport
    return subject


def file(visitor: Visitor, subject: Subject, reason: ReportReason, note: str = "") -> Report:
    """Stores a report. Made again while it waits, it only takes the newer note."""
    assert visitor.user_id
    REPORTS.spend(visitor)
    note, (player, game, club) = _checked_note(note), _narrowed(subject, reason)
    if player and player.pk == visitor.user_id:
        raise refusals.ReportingOneself
    with one_at_a_time(f"reports by {visitor.user_id}"):
        case = Case.objects.about(
            player_id=player.pk if player else None,
            game_id=game.pk if game else "",
            club_id=club.pk if club else "",
        )
        theirs = Report.objects.filter(reporter=visitor.user_id)
        same = theirs.filter(case=case, reason=reason)
        if report := same.filter(outcome="").first():
            same.filter(pk=report.pk).update(note=note or report.note)
            return report
        name = str(player or club)
        dismissed = same.filter(outcome=Outcome.NO_ACTION, name=name)
        if dismissed.filter(decided_at__gt=timezone.now() - AGAIN_AFTER).exists():
            raise refusals.ReportDecided(days=AGAIN_AFTER.days)
        if theirs.filter(outcome="").count() >= MOST_WAITING:
            raise refusals.TooManyReports(most=MOST_WAITING)
        return case.reports.create(reporter_id=visitor.user_id, reason=reason, name=name, note=note)


def reports_of(user: User) -> list[dict[str, Any]]:
    """Returns the reports that a player has made, for their download."""
    fields = ["name", "reason", "note", "made_at", "outcome", "decided_at"]
    theirs = Report.objects.filter(reporter=user).order_by("made_at")
    return list(theirs.values(*fields, game=F("case__game"), club=F("case__club")))


def _in_game(game: Game, named: User | None) -> Subject:
    if named and named != game.player:
        raise refusals.NotTheirGame
    if not game.player:
        raise refusals.NoAccountToReport
    if not game.player.is_active:
        raise AlreadyBanned
    return Subject(game.player, game=game)


def _in_club(club: Club, named: User | None) -> Subject:
    if club.closed_at:
        raise ClubClosed
    if named and not access.members_of(club.pk).filter(player=named).exists():
        raise NoSuchMember
    return Subject(named, club=club)


def _narrowed(subject: Subject, reason: ReportReason) -> Subject:
    """Leaves out what has no bearing on the reason, so that like reports share a case."""
    player, game, club = subject
    if reason == ReportReason.NAME:
        return Subject(club=club) if club else Subject(player)
    if reason == ReportReason.CHEATING and not player:
        raise refusals.ClubCannotCheat
    if game and not hasattr(game, "result"):  # there is nothing to void
        return Subject(player)
    if game and game.result.voided and reason == ReportReason.CHEATING:
        raise AlreadyVoided
    return subject


def _checked_note(text: str) -> str:
    note = " ".join(text.split())
    if len(note) > LONGEST_NOTE:
        raise refusals.NoteTooLong(most=LONGEST_NOTE)
    if has_controls(note):
        raise refusals.UnprintableNote
    return note
