"""What clubs and events put in inboxes. Telling the same thing again adds nothing.

A notice that says how things stand is withdrawn once they no longer do.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count, Q, QuerySet
from django.urls import reverse

from accounts import inbox
from modes.clubs.access import members_of
from modes.clubs.events.scoring import written
from modes.clubs.events.times import roughly_to
from modes.clubs.models import Attempt, Club, Entry, Event


def tell_new_organiser(club: Club, player_id: int) -> None:
    _tell_again(player_id, "organiser", f"You are now an organiser of {_name(club)}.", club)


def withdraw_organiser(club: Club, player_id: int) -> None:
    inbox.withdraw(player_id, kind="organiser", subject=club.pk)


def withdraw_organisers(club: Club) -> None:
    inbox.withdraw_from_each(club.memberships.values("player"), kind="organiser", subject=club.pk)


def tell_of_removal(club: Club, player_id: int) -> None:
    wording = f"An organiser removed you from {_name(club)}."
    inbox.tell(player_id, "removed", wording, about=club.pk, path=reverse("clubs:overview"))


def withdraw_removal(club: Club, player_id: int) -> None:
    inbox.withdraw(player_id, kind="removed", subject=club.pk)


def tell_of_closing(club: Club, *, but: int | None = None) -> None:
    others = [it for it in _members(club.pk) if it != but]
    _tell(dict.fromkeys(others, f"{_name(club)} has closed."), "club_closed", club)


def withdraw_all(club: Club, player_id: int) -> None:
    """From someone who has gone, and could not follow their links."""
    inbox.withdraw(player_id, path=club.get_absolute_url())
    inbox.withdraw(player_id, subject__in=club.events.values("pk"))


def tell_of_opening(event: Event) -> None:
    """A public event tells those who played in it the week before."""
    if event.club_id:
        told = _members(event.club_id)
    else:
        before = Entry.objects.filter(event__repeat=event.repeat_id or 0)
        told = _players(before.filter(event__number=event.number - 1))
    deals = f"{event.deals} deal{'s' * (event.deals > 1)}"
    _tell(dict.fromkeys(told, f"{_title(event)} is open: {deals} to play."), "event_open", event)


def tell_of_last_call(event: Event) -> None:
    entries = event.entries.filter(player__is_active=True).annotate(played=Count("attempts"))
    played = dict(entries.values_list("player", "played"))
    closes = f"{_title(event)} closes in {roughly_to(event.ends_at)}."
    wordings = {
        player: f"{closes} You have {left} round{'s' * (left > 1)} left."
        for player in (_members(event.club_id) if event.club_id else played)
        if (left := event.deals - played.get(player, 0))
    }
    _tell(wordings, "event_closing", event)


def withdraw_last_call(event: Event, player_id: int) -> None:
    """From someone who has begun a round, since it counts the rounds that they have left."""
    inbox.withdraw(player_id, kind="event_closing", subject=event.pk)


def withdraw_calls_to_play(event: Event) -> None:
    """From all who may have been told that it is open, or about to close."""
    if event.club:
        told: QuerySet[Any, Any] = event.club.memberships.values("player")
    else:
        before = Q(event__repeat=event.repeat_id or 0, event__number=event.number - 1)
        told = Entry.objects.filter(before | Q(event=event)).values("player")
    inbox.withdraw_from_each(told, kind__in=["event_open", "event_closing"], subject=event.pk)


def tell_of_close(event: Event) -> None:
    places = list(event.places.values_list("entry__player", "rank", "half_points"))
    if not places:
        return
    own = {
        player: f"You came {ordinal(rank)} of {len(places):,}, with {written(half_points)}."
        for player, rank, half_points in places
    }
    told = _members(event.club_id) if event.club_id else _players(event.entries.all())
    over = f"{_title(event)} is over."
    _tell({it: f"{over} {own.get(it, 'See who won.')}" for it in told}, "event_over", event)


def tell_of_void(attempt: Attempt, *, voided: bool) -> None:
    event, done = attempt.round.event, "voided" if voided else "restored"
    if not (player := attempt.entry.player):
        return
    if _still_there(event, [attempt.entry_id]):
        wording = f"Your round {attempt.round.number} of {_title(event)} was {done}."
        path = event.get_absolute_url()
    else:
        wording = f"A round of yours, in a club that you were in, was {done}."
        path = player.get_absolute_url()
    inbox.withdraw(player.pk, kind="event_voided", subject=event.pk)
    inbox.tell(player.pk, "event_voided", wording, about=event.pk, path=path)


def tell_of_new_places(event: Event, ranks: Mapping[int, int | None]) -> None:
    """By the entries' ids."""
    for entry_id, player_id in _still_there(event, ranks).items():
        now = f"You are now {ordinal(rank)}." if (rank := ranks[entry_id]) else "You have no place."
        wording = f"{_title(event)} was counted again. {now}"
        _tell_again(player_id, "event_recounted", wording, event)


def tell_of_cancelling(event: Event, *, but: int | None) -> None:
    if event.club:
        others = [it for it in _members(event.club.pk) if it != but]
        wordings = dict.fromkeys(others, f"{_title(event)} is cancelled.")
        path = event.club.get_absolute_url()
        inbox.tell_each(wordings, "event_cancelled", about=event.pk, path=path)


def tell_of_idle_repeat(event: Event, weeks: int) -> None:
    organisers = members_of(str(event.club_id)).filter(is_organiser=True)
    wording = f"Nobody has played {_title(event)} for {weeks} weeks, so this one is the last."
    _tell(dict.fromkeys(_players(organisers), wording), "repeat_ended", event)


def withdraw_idle_repeat(event: Event) -> None:
    members = members_of(str(event.club_id)).values("player")
    inbox.withdraw_from_each(members, kind="repeat_ended", subject=event.pk)


def _tell(wordings: dict[int, str], kind: str, about: Club | Event) -> None:
    inbox.tell_each(wordings, kind, about=about.pk, path=about.get_absolute_url())


def _tell_again(player_id: int, kind: str, wording: str, about: Club | Event) -> None:
    inbox.withdraw(player_id, kind=kind, subject=about.pk)
    _tell({player_id: wording}, kind, about)


def _members(club_id: str) -> list[int]:
    return _players(members_of(club_id))


def _still_there(event: Event, entry_ids: Iterable[int]) -> dict[int, int]:
    """The player of each entry, if they can still open the event."""
    entries = Entry.objects.filter(pk__in=entry_ids, player__is_active=True)
    if event.club_id:
        entries = entries.filter(player__memberships__club=event.club_id)
    return dict(entries.values_list("pk", "player"))


def _players(rows: QuerySet[Any]) -> list[int]:
    return list(rows.filter(player__is_active=True).values_list("player", flat=True))


def _name(named: Club | Event) -> str:
    return f"“{inbox.as_wording(named.name)}”"


def _title(event: Event) -> str:
    return f"{_name(event)} in {_name(event.club)}" if event.club else _name(event)
