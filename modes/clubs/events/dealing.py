"""Dealing an event's rounds, and starting each player's one attempt at them.

A job deals ahead, and proves each par. A player who is sooner gets a round with no proof.
"""

import datetime as dt
from dataclasses import replace

from django.utils import timezone

from accounts.visitors import Visitor
from core import jobs
from games.coach.asking import answer, asker_of, await_proof
from games.contests.entrants import enter, open_contest
from games.dealing.creating import Started
from games.dealing.stock import fresh_layout
from games.engine.variants import parse_variant
from games.limits import NEW_GAMES
from games.models import Game, Layout
from games.play.token_use import require_no_token
from games.solver import pool
from games.solver.answers import Difficulty
from games.solver.workers.turns import NOBODY, Asker
from modes.clubs import notices
from modes.clubs.access import is_known_to, known_event
from modes.clubs.mode import EVENT
from modes.clubs.models import Attempt, Entry, Event, EventPhase, Round, club_lock
from modes.clubs.refusals import EventNotOpen, EventOver, NoSuchRound, SignInForEvent

_MOST_SHUFFLES = 3  # for a round, of which the last is kept even if its par is not proved


@jobs.task("clubs.deal_next_round", "Deal events")
def deal_next_round(event_id: str) -> jobs.Store | None:
    """Deals one round and queues the next, so that a long event holds up no other."""
    event = Event.objects.filter(pk=event_id).first()
    if not event or event.phase is EventPhase.OVER:
        return None
    dealt = event.rounds.values_list("number", flat=True)
    missing = set(range(1, event.deals + 1)).difference(dealt)
    if not missing:
        return None
    for _ in range(_MOST_SHUFFLES):
        layout = _layout_for(event, NOBODY)
        layout.note_proof(await_proof(layout))
        if layout.par_proved or event.phase is not EventPhase.UPCOMING:
            break
    _store(event, min(missing), layout)
    return lambda: deal_next_round.enqueue(event_id=event_id)


def deal(event: Event, number: int, asker: Asker = NOBODY) -> None:
    """Deals one round at once, with no proof."""
    _store(event, number, _layout_for(event, asker))


def _store(event: Event, number: int, layout: Layout) -> None:
    """Stores a round, unless another process was sooner or the event has changed meanwhile."""
    unchanged = Event.objects.filter(
        pk=event.pk, variant=event.variant, difficulty=event.difficulty, deals__gte=number
    )
    with club_lock(event.club_id):
        if stored := unchanged.exclude(rounds__number=number).first():
            layout.save()
            contest = open_contest(layout, closes_at=stored.ends_at)
            Round.objects.create(event=stored, number=number, contest=contest)


def _layout_for(event: Event, asker: Asker) -> Layout:
    """Returns an unsaved secret shuffle on the event's terms, with the par of a thorough search."""
    difficulty = Difficulty(event.difficulty) if event.difficulty else None
    layout = fresh_layout(asker, parse_variant(event.variant), difficulty)
    thorough = answer(lambda: pool.request_thorough_par(layout.position, asker=asker))
    if thorough.line and len(thorough.line) < (layout.par or 0):
        layout.note_solution(thorough)
    return layout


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
