"""Starting the one attempt at a round."""

import datetime as dt
from dataclasses import replace

from django.utils import timezone

from accounts.visitors import Visitor
from games.access.limits import NEW_GAMES
from games.access.token_use import require_no_token
from games.coach.asking import asker_of
from games.dealing.contests import enter
from games.dealing.creating import Started
from games.models import Game
from modes.clubs import notices
from modes.clubs.access import known_event
from modes.clubs.events.dealing import deal
from modes.clubs.locks import club_lock
from modes.clubs.mode import EVENT
from modes.clubs.models import Attempt, Entry, Event, EventPhase, Round
from modes.clubs.refusals import EventNotOpen, EventOver, NoSuchRound, SignInForEvent


def start_round(visitor: Visitor, event_id: str, number: int | None) -> Started:
    """Starts the visitor's attempt at a round, or returns the one that they have."""
    event = known_event(visitor.user_id, event_id).event
    if not visitor.user_id:
        raise SignInForEvent().leading_to(event.get_absolute_url())
    require_no_token(visitor)
    if number is None or not 1 <= number <= event.deals:
        raise NoSuchRound(deals=event.deals)
    if game := _attempt(visitor, event, number):
        return Started(game, is_new=False)
    _require_open(event)
    NEW_GAMES.spend(visitor, only_once=True)
    if not event.rounds.filter(number=number).exists():
        deal(event, number, asker_of(visitor))
    with club_lock(event.club_id):
        if game := _attempt(visitor, event, number):  # a double click, or a second tab
            return Started(game, is_new=False)
        now = timezone.now()
        _require_open(known_event(visitor.user_id, event_id).event)
        notices.withdraw_last_call(event, visitor.user_id)
        return Started(create_attempt(visitor, event.rounds.get(number=number), now))


def create_attempt(visitor: Visitor, dealt: Round, starts_at: dt.datetime) -> Game:
    """Stores an attempt and its game, with no checks."""
    event = dealt.event
    terms = replace(EVENT.terms, public=event.club_id is None)
    entrant = enter(
        dealt.contest, visitor, EVENT, starts_at=starts_at, lasts=event.attempt_lasts, terms=terms
    )
    entry, _ = Entry.objects.get_or_create(event=event, player_id=visitor.user_id)
    Attempt.objects.create(entry=entry, round=dealt, entrant=entrant)
    assert entrant.game is not None
    return entrant.game


def _attempt(visitor: Visitor, event: Event, number: int) -> Game | None:
    theirs = Attempt.objects.filter(entry__event=event, entry__player=visitor.user_id)
    for attempt in theirs.filter(round__number=number).select_related("entrant__game"):
        return attempt.entrant.game
    return None


def _require_open(event: Event) -> None:
    phase = event.phase
    if phase is not EventPhase.OPEN:
        refusal = EventOver() if phase is EventPhase.OVER else EventNotOpen()
        raise refusal.leading_to(event.get_absolute_url())
