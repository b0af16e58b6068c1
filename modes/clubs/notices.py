"""The notices of clubs and events, and their wording. Telling the same thing again adds nothing.

A notice that says how things stand is withdrawn once they no longer do.
"""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts import inbox
from accounts.models import Notice, Topic
from accounts.notifications.notices import pass_on
from core.formats import nth
from modes.clubs.access import members_of
from modes.clubs.events.names import event_name
from modes.clubs.events.scoring import how_you_came
from modes.clubs.events.times import roughly_in
from modes.clubs.models import Attempt, Club, Entry, Event


def tell_of_invitation(club: Club, player_id: int, sender_id: int | None) -> None:
    path = club.invitation.get_absolute_url()
    inbox.tell(player_id, "invited", _names(club), about=club.pk, sender_id=sender_id, path=path)


def withdraw_invitation(club: Club, player_id: int) -> None:
    inbox.withdraw(player_id, kind="invited", subject=club.pk)


def withdraw_invitations(club: Club) -> None:
    invited = Notice.objects.filter(kind="invited", subject=club.pk).values("recipient")
    inbox.withdraw_from_each(invited, kind="invited", subject=club.pk)


def tell_new_organiser(club: Club, player_id: int) -> None:
    withdraw_organiser(club, player_id)
    _tell([player_id], "organiser", club)


def withdraw_organiser(club: Club, player_id: int) -> None:
    inbox.withdraw(player_id, kind="organiser", subject=club.pk)


def withdraw_organisers(club: Club) -> None:
    inbox.withdraw_from_each(club.memberships.values("player"), kind="organiser", subject=club.pk)


def tell_of_removal(club: Club, player_id: int) -> None:
    _tell([player_id], "removed", club, path=reverse("clubs:overview"))


def withdraw_removal(club: Club, player_id: int) -> None:
    inbox.withdraw(player_id, kind="removed", subject=club.pk)


def tell_of_closing(club: Club, *, but: int | None = None) -> None:
    """Tells the members that the club has closed, except for `but`, who closed it."""
    _tell(_members(club.pk) - {but}, "club_closed", club)


def tell_of_lost_name(club: Club) -> None:
    """Tells the organisers that staff have replaced the club's name."""
    organisers = members_of(club.pk).filter(is_organiser=True)
    inbox.withdraw_from_each(organisers.values("player"), kind="club_renamed", subject=club.pk)
    _tell(_players(organisers), "club_renamed", club)


def withdraw_all(club: Club, player_id: int) -> None:
    """Withdraws a club's notices from someone who has gone, and could not follow their links."""
    inbox.withdraw(player_id, path=club.get_absolute_url())
    inbox.withdraw(player_id, subject__in=club.events.values("pk"))


def tell_of_opening(event: Event) -> None:
    """Tells the members that an event is open; for a public one, last week's players."""
    if event.club_id:
        players = _members(event.club_id)
    else:
        before = Entry.objects.filter(event__repeat=event.repeat_id or 0)
        players = _players(before.filter(event__number=event.number - 1))
    _tell(players, "event_open", event, deals=event.deals)


def tell_of_last_call(event: Event) -> None:
    """Tells those who have rounds left that the event closes soon."""
    entries = event.entries.filter(player__is_active=True).annotate(played=Count("attempts"))
    played = dict(entries.values_list("player", "played"))
    shared = {**_names(event), "seconds_left": (event.ends_at - timezone.now()).total_seconds()}
    values = {
        player: {**shared, "rounds_left": event.deals - played.get(player, 0)}
        for player in (_members(event.club_id) if event.club_id else played)
        if played.get(player, 0) < event.deals
    }
    inbox.tell_each(values, "event_closing", about=event.pk, path=event.get_absolute_url())


def withdraw_last_call(event: Event, player_id: int) -> None:
    """Withdraws the last call from someone who begins a round, since it counts their rounds."""
    inbox.withdraw(player_id, kind="event_closing", subject=event.pk)


def withdraw_calls_to_play(event: Event) -> None:
    """Withdraws every notice that the event is open, or about to close."""
    if event.club:
        told: QuerySet[Any, Any] = event.club.memberships.values("player")
    else:
        before = Q(event__repeat=event.repeat_id or 0, event__number=event.number - 1)
        told = Entry.objects.filter(before | Q(event=event)).values("player")
    inbox.withdraw_from_each(told, kind__in=["event_open", "event_closing"], subject=event.pk)


def tell_of_close(event: Event) -> None:
    """Tells the members, or a public event's players, that it is over, if anyone played."""
    rows = list(event.places.values_list("entry__player", "rank", "half_points"))
    if not rows:
        return
    places = {
        player: {"rank": rank, "players": len(rows), "half_points": half_points}
        for player, rank, half_points in rows
    }
    players = _members(event.club_id) if event.club_id else _players(event.entries.all())
    values = {player: {**_names(event), **places.get(player, {})} for player in players}
    inbox.tell_each(values, "event_over", about=event.pk, path=event.get_absolute_url())


def tell_of_void(attempt: Attempt, *, voided: bool) -> None:
    """Tells a player that their round was voided or restored. One who has left gets no names."""
    event, player = attempt.round.event, attempt.entry.player
    if not player:
        return
    inbox.withdraw(player.pk, kind="event_voided", subject=event.pk)
    if _still_there(event, [attempt.entry_id]):
        _tell([player.pk], "event_voided", event, voided=voided, round=attempt.round.number)
    else:
        path = player.get_absolute_url()
        inbox.tell(player.pk, "event_voided", {"voided": voided}, about=event.pk, path=path)


def tell_of_new_places(event: Event, ranks: Mapping[int, int | None]) -> None:
    """Tells players of their ranks after a recount. The keys of `ranks` are entries' ids."""
    for entry_id, player_id in _still_there(event, ranks).items():
        inbox.withdraw(player_id, kind="event_recounted", subject=event.pk)
        _tell([player_id], "event_recounted", event, rank=ranks[entry_id])


def tell_of_cancelling(event: Event, *, but: int | None) -> None:
    """Tells the members that an event is cancelled, except for `but`, who cancelled it."""
    if club := event.club:
        _tell(_members(club.pk) - {but}, "event_cancelled", event, path=club.get_absolute_url())


def tell_of_idle_repeat(event: Event, weeks: int) -> None:
    """Tells the organisers that a weekly event stops, since nobody plays it."""
    organisers = members_of(str(event.club_id)).filter(is_organiser=True)
    _tell(_players(organisers), "repeat_ended", event, weeks=weeks)


def withdraw_idle_repeat(event: Event) -> None:
    members = members_of(str(event.club_id)).values("player")
    inbox.withdraw_from_each(members, kind="repeat_ended", subject=event.pk)


def _tell(
    players: Iterable[int], kind: str, about: Club | Event, *, path: str = "", **values: object
) -> None:
    """Gives each player the same notice, with the names of what it is about among its values."""
    values |= _names(about)
    path = path or about.get_absolute_url()
    inbox.tell_each(dict.fromkeys(players, values), kind, about=about.pk, path=path)


def _names(about: Club | Event) -> inbox.Values:
    if isinstance(about, Club):
        return {"club": about.name}
    return {"event": about.name, "club": about.club and about.club.name}


def _members(club_id: str) -> set[int]:
    return _players(members_of(club_id))


def _players(rows: QuerySet[Any]) -> set[int]:
    """Returns the ids of the rows' players, without the banned."""
    return set(rows.filter(player__is_active=True).values_list("player", flat=True))


def _still_there(event: Event, entry_ids: Iterable[int]) -> dict[int, int]:
    """Maps each entry's id to its player's, if they can still open the event."""
    entries = Entry.objects.filter(pk__in=entry_ids, player__is_active=True)
    if event.club_id:
        entries = entries.filter(player__memberships__club=event.club_id)
    return dict(entries.values_list("pk", "player"))


def _fill(notice: Notice, sentence: str, **formatted: object) -> str:
    """Fills a sentence about an event."""
    return notice.fill(sentence, event=event_name(notice.values["event"]), **formatted)


def _word_opening(notice: Notice) -> str:
    count = notice.values["deals"]
    if notice.values["club"]:
        sentence = ngettext(
            "“{event}” in “{club}” is open: {count} deal to play.",
            "“{event}” in “{club}” is open: {count} deals to play.",
            count,
        )
    else:
        sentence = ngettext(
            "“{event}” is open: {count} deal to play.",
            "“{event}” is open: {count} deals to play.",
            count,
        )
    return _fill(notice, sentence, count=count)


def _word_last_call(notice: Notice) -> str:
    count = notice.values["rounds_left"]
    if notice.values["club"]:
        # Translators: {time} is in the form that follows "in", such as "2 hours".
        sentence = ngettext(
            "“{event}” in “{club}” closes in {time}. You have {count} round left.",
            "“{event}” in “{club}” closes in {time}. You have {count} rounds left.",
            count,
        )
    else:
        sentence = ngettext(
            "“{event}” closes in {time}. You have {count} round left.",
            "“{event}” closes in {time}. You have {count} rounds left.",
            count,
        )
    time_left = dt.timedelta(seconds=notice.values["seconds_left"])
    return _fill(notice, sentence, count=count, time=roughly_in(timezone.now() + time_left))


def _word_close(notice: Notice) -> str:
    values = notice.values
    if "rank" in values:
        outcome = how_you_came(values["rank"], values["players"], values["half_points"])
    else:
        outcome = _("See who won.")
    if values["club"]:
        # Translators: {outcome} is a whole sentence, such as "See who won."
        return _fill(notice, _("“{event}” in “{club}” is over. {outcome}"), outcome=outcome)
    return _fill(notice, _("“{event}” is over. {outcome}"), outcome=outcome)


def _word_void(notice: Notice) -> str:
    is_voided = notice.values["voided"]
    if "event" not in notice.values:
        if is_voided:
            return _("A round of yours, in a club that you were in, was voided.")
        return _("A round of yours, in a club that you were in, was restored.")
    if notice.values["club"]:
        if is_voided:
            return _fill(notice, _("Your round {round} of “{event}” in “{club}” was voided."))
        return _fill(notice, _("Your round {round} of “{event}” in “{club}” was restored."))
    if is_voided:
        return _fill(notice, _("Your round {round} of “{event}” was voided."))
    return _fill(notice, _("Your round {round} of “{event}” was restored."))


def _word_recount(notice: Notice) -> str:
    rank = notice.values["rank"]
    # Translators: In an event's standings. {place} is such as "2nd".
    outcome = _("You are now {place}.").format(place=nth(rank)) if rank else _("You have no place.")
    if notice.values["club"]:
        # Translators: {outcome} is a whole sentence, such as "You are now 2nd."
        sentence = _("“{event}” in “{club}” was counted again. {outcome}")
    else:
        sentence = _("“{event}” was counted again. {outcome}")
    return _fill(notice, sentence, outcome=outcome)


def _word_cancelling(notice: Notice) -> str:
    return _fill(notice, _("“{event}” in “{club}” is cancelled."))


def _word_idle_repeat(notice: Notice) -> str:
    count = notice.values["weeks"]
    sentence = ngettext(
        "Nobody has played “{event}” in “{club}” for {count} week, so this one is the last.",
        "Nobody has played “{event}” in “{club}” for {count} weeks, so this one is the last.",
        count,
    )
    return _fill(notice, sentence, count=count)


inbox.declare(
    {
        "invited": gettext_lazy("{sender} invited you to join “{club}”."),
        "organiser": gettext_lazy("You are now an organiser of “{club}”."),
        "removed": gettext_lazy("An organiser removed you from “{club}”."),
        "club_closed": gettext_lazy("“{club}” has closed."),
        "club_renamed": gettext_lazy(
            "Staff have removed your club's name, so it is now “{club}”. You can choose another."
        ),
        "event_open": _word_opening,
        "event_closing": _word_last_call,
        "event_over": _word_close,
        "event_voided": _word_void,
        "event_recounted": _word_recount,
        "event_cancelled": _word_cancelling,
        "repeat_ended": _word_idle_repeat,
    }
)
pass_on(Topic.CHALLENGES, "invited")
pass_on(Topic.EVENTS, "event_open", "event_closing", "event_over", "event_cancelled")
