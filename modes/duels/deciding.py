"""Closing a duel: its outcome and its ratings, in the transaction that ends its last game."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from core import jobs
from core.realtime import pubsub
from games.contests.entrants import close_if_all_are_over
from games.engine.history import Action, PlayerCommand, Status
from games.models import Game
from games.play.deadlines import settle_if_due
from games.play.endings import Change, Ending
from games.play.loaded import Play
from leaderboards.ratings import ledger
from modes.duels import notices
from modes.duels.mode import DUEL
from modes.duels.models import Duel, DuelOutcome, Role, Side, Unmatched
from modes.duels.outcomes import SCORES, outcome_against
from modes.duels.selectors import duel_with, held_duel


def follow_ending(ending: Ending, **kwargs: Any) -> None:
    """Moves a duel on when one of its games ends, or is voided or restored."""
    game = ending.game
    if game.kind != DUEL.kind:
        return
    for duel_id in Side.objects.filter(entrant__game=game).values_list("duel", flat=True):
        duel = held_duel(duel_id)
        if ending.change is not Change.ENDED:
            _follow_staff(duel, ending)
        elif not duel.closed_at:
            _move_on(duel, last_game_id=game.pk)
        _announce(duel)


def stop_waiting(duel: Duel, why: Unmatched) -> None:
    """Notes that no second person will play. The caller holds the duel's lock."""
    duel.open_until, duel.unmatched = None, why
    duel.save(update_fields=["open_until", "unmatched"])
    if duel.first.is_over:
        _close(duel)
    notices.tell_of_no_answer(duel, _held_players(duel))
    _announce(duel)


def settled(duel: Duel) -> Duel:
    """Acts on the duel's deadlines, and returns it as it then is."""
    were_due = [_end_if_due(side) for side in duel.people]
    if not (any(were_due) or _why_it_cannot_wait(duel) or _is_ready_to_close(duel)):
        return duel
    with transaction.atomic():
        held = held_duel(duel.pk)
        _move_on(held)
        _announce(held)
    return duel_with(duel.pk) or duel


def settle_due() -> None:
    """Closes the duels that no game's end will: a week has passed, or an account has gone."""
    people = Side.objects.filter(duel=OuterRef("pk"), guest_id="").exclude(role=Role.BOT)
    has_gone = Exists(people.filter(Q(player=None) | Q(player__is_active=False)))
    due = Duel.objects.filter(Q(open_until__lte=timezone.now()) | has_gone, closed_at=None)
    for duel_id in list(due.values_list("pk", flat=True)):
        if duel := duel_with(duel_id):
            settled(duel)


settle_soon = jobs.task("duels.settle", "End the duels of closed accounts")(settle_due)


def note_ban(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        settle_soon.enqueue()


def note_deletion(instance: User, **kwargs: Any) -> None:
    settle_soon.enqueue()


def _end_if_due(side: Side) -> bool:
    """Ends a game that is out of time, or whose player is banned. Returns whether it did."""
    game = side.running_game
    if not game:
        return False
    if settle_if_due(game):
        return True
    if not side.has_gone:
        return False
    with suppress(Game.DoesNotExist, IntegrityError):  # another process was first
        play = Play.load(game)
        if not play.history.is_over:
            play.commit(play.judge_at(PlayerCommand(Action.EXPIRE), play.now_ms()))
    return True


def _move_on(duel: Duel, last_game_id: str = "") -> None:
    """Stops waiting for a second person, or closes the duel, if the time has come."""
    if why := _why_it_cannot_wait(duel):
        stop_waiting(duel, why)
    elif _is_ready_to_close(duel):
        _close(duel)
        if duel.second and duel.second.entrant:
            players = _held_players(duel)
            _store_outcome(duel, players)
            notices.tell_of_outcome(duel, players, last_game_id)


def _why_it_cannot_wait(duel: Duel) -> Unmatched | None:
    if not duel.open_until:
        return None
    if duel.open_until <= timezone.now():
        return Unmatched.EXPIRED
    attempt, game = duel.first.entrant, duel.first.game
    if not (attempt and game) or attempt.voided or any(side.has_gone for side in duel.people):
        return Unmatched.WITHDRAWN
    # Whoever never saw the cards has not dodged them, and would be no rival.
    was_never_seen = attempt.status == Status.EXPIRED and game.is_unseen and not game.has_move
    return Unmatched.WITHDRAWN if was_never_seen else None


def _is_ready_to_close(duel: Duel) -> bool:
    is_being_played = any(side.running_game for side in duel.people)
    return not (duel.closed_at or duel.open_until or is_being_played)


def _close(duel: Duel) -> None:
    duel.closed_at = timezone.now()
    duel.save(update_fields=["closed_at"])
    close_if_all_are_over(duel.contest_id)
    # Until now no list or profile could tell a rival the time to beat. This comes before any
    # player's row is locked, which is the order in which deleting an account locks.
    games = [side.game.pk for side in duel.by_role.values() if side.game]
    Game.objects.filter(pk__in=games).update(public=True)


def _follow_staff(duel: Duel, ending: Ending) -> None:
    """Decides the duel again, after one of its games has been voided or restored."""
    was_closed = bool(duel.closed_at)
    if not was_closed:
        _move_on(duel, last_game_id=ending.game.pk)
    players = _held_players(duel)
    before = [(side.outcome, side.rating_change) for side in duel.people]
    if was_closed and duel.second and duel.second.entrant:
        _store_outcome(duel, players)
    notices.tell_of_void(duel, players, ending, before)


def _store_outcome(duel: Duel, players: dict[int, bool]) -> None:
    """Stores who won, and rates it. The ratings move once, and only a void takes that back."""
    outcomes = [outcome_against(side, side.rival) for side in duel.people]
    stands = None not in outcomes
    entrants = [side.entrant for side in duel.people if side.entrant]
    if any(entrant.rating_changes.exists() for entrant in entrants):
        points = [ledger.set_standing(entrant, stands=stands) for entrant in entrants]
    elif duel.is_rated and stands and sum(players.values()) == len(duel.people):
        one, other = (
            ledger.Rated(side.player_id, side.entrant, SCORES[outcome])
            for side, outcome in zip(duel.people, outcomes, strict=True)
            if side.player_id and side.entrant and outcome
        )
        points = [*ledger.rate(one, other)]
    else:
        points = [None, None]
        if stands and duel.is_rated:  # a player has been deleted or banned
            duel.is_rated = False
            duel.save(update_fields=["is_rated"])
    for side, outcome, change in zip(duel.people, outcomes, points, strict=True):
        side.outcome, side.rating_change = outcome or "", change
        side.save(update_fields=["outcome", "rating_change"])


def _held_players(duel: Duel) -> dict[int, bool]:
    """Locks the players who still have accounts, in one order. Returns whether each is active."""
    players = User.objects.filter(pk__in=[side.player_id for side in duel.people if side.player_id])
    held = players.select_for_update(no_key=True).order_by("pk")
    return dict(held.values_list("pk", "is_active"))


def _announce(duel: Duel) -> None:
    for side in duel.people:
        pubsub.publish_on_commit(side.topic, {})


def fault_in(duel: Duel) -> str | None:
    """Checks that a duel's outcome follows from its attempts, and its rating changes from that."""
    if duel.closed_at and any(side.running_game for side in duel.people):
        return "It is closed, but a game is still being played."
    faults = {side.role: _fault_of(side) for side in duel.people}
    return "; ".join(f"the {role} side {fault}" for role, fault in faults.items() if fault) or None


def _fault_of(side: Side) -> str | None:
    is_decided = side.duel.closed_at and not side.rival.is_bot
    outcome = (is_decided and outcome_against(side, side.rival)) or ""
    if side.outcome != outcome:
        return f"is recorded as {side.outcome!r}, but its games give {str(outcome)!r}"
    if not (side.player_id and side.entrant):
        return None
    steps = list(side.entrant.rating_changes.order_by("pk"))
    counts = bool(outcome and side.duel.is_rated)
    if counts != bool(len(steps) % 2):  # they go rated, voided, restored, voided and so on
        return f"{'should' if counts else 'should not'} have moved a rating"
    points = sum(step.points for step in steps) if counts else None
    if side.rating_change != points:
        return f"shows {side.rating_change} points, but its rating moved by {points}"
    if counts and steps[0].score != SCORES[DuelOutcome(outcome)]:
        return f"has {outcome}, but was rated with a score of {steps[0].score}"
    return None
