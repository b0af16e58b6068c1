"""Starting the one attempt at a round."""

import datetime as dt
from dataclasses import replace

from django.utils import timezone

from accounts.visitors import Visitor
from games.coach.asking import asker_of
from games.contests.entrants import enter
from games.dealing.creating import Started
from games.limits import NEW_GAMES
from games.models import Game
from games.play.token_use import require_no_token
from modes.clubs import notices
from modes.clubs.access import is_known_to, known_event
from modes.clubs.events.dealing import deal
from modes.clubs.mode import EVENT
from modes.clubs.models import Attempt, Entry, Event, EventPhase, Round, club_lock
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
    while True:
        with club_lock(event.club_id):
            rounds = Round.objects.filter(is_known_to(visitor.user_id, "event__"), event=event)
            rounds = rounds.select_related("event", "contest__layout", "contest__embargo")
            for dealt in rounds.filter(number=number):
                return _start(visitor, visitor.user_id, dealt)
        # It has not been dealt yet, or else the event or its club has changed.
        event = known_event(visitor.user_id, event_id).event
        _require_open(event)
        if number > event.deals:
            raise NoSuchRound(deals=event.deals)
        deal(event, number, asker_of(visitor))


def _start(visitor: Visitor, player_id: int, dealt: Round) -> Started:
    entry, is_first = Entry.objects.get_or_create(event=dealt.event, player_id=player_id)
    if game := None if is_first else _attempt(visitor, dealt.event, dealt.number):
        return Started(game, is_new=False)  # a double click, or a second tab
    now = timezone.now()  # before the check, so that the attempt starts within the window
    _require_open(dealt.event)
    notices.withdraw_last_call(dealt.event, player_id)
    return Started(create_attempt(visitor, dealt, now, entry))


def create_attempt(
    visitor: Visitor, dealt: Round, starts_at: dt.datetime, entry: Entry | None = None
) -> Game:
    """Stores an attempt and its game, with no checks."""
    event = dealt.event
    terms = replace(EVENT.terms, public=event.club_id is None)
    entrant = enter(
        dealt.contest, visitor, EVENT, starts_at=starts_at, lasts=event.attempt_lasts, terms=terms
    )
    entry = entry or Entry.objects.get_or_create(event=event, player_id=visitor.user_id)[0]
    Attempt.objects.create(entry=entry, round=dealt, entrant=entrant)
    assert entrant.game is not None
    return entrant.game


def _attempt(visitor: Visitor, event: Event, number: int) -> Game | None:
    theirs = Attempt.objects.filter(entry__event=event, entry__player=visitor.user_id)
    for game_id in theirs.filter(round__number=number).values_list("entrant__game", flat=True):
        return Game.objects.filter(pk=game_id).first()
    return None


def _require_open(event: Event) -> None:
    phase = event.phase
    if phase is not EventPhase.OPEN:
        refusal = EventOver() if phase is EventPhase.OVER else EventNotOpen()
        raise refusal.leading_to(event.get_absolute_url())
