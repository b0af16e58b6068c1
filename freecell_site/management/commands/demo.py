"""`freecell demo`: fills a new site with players whose games the solver plays."""

import datetime as dt
import random
from dataclasses import replace
from itertools import product
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.signing_in.names import DEMO_PREFIX
from accounts.visitors import Visitor
from freecell_site import upgrades
from games.coach.asking import without_hurry
from games.coach.imitation import play_out
from games.coach.par import find_par
from games.dealing import dailies, stock
from games.dealing.creating import create_game, unsaved_game
from games.dealing.dailies import create_attempt
from games.engine.variants import OFFERED
from games.models import Daily, Game, Layout
from games.modes import CASUAL
from games.play import log
from games.play.loaded import Play
from games.refusals import SolverUnavailable
from games.solver import pool
from games.solver.answers import SolverFailed
from modes.clubs import joining
from modes.clubs.events import counting, dealing
from modes.clubs.events.dealing import create_attempt as create_event_attempt
from modes.clubs.events.plans import MOST_MINUTES, WEEK, Plan, this_week
from modes.clubs.events.scheduling import schedule
from modes.clubs.models import Attempt, Club, Event
from modes.duels import bots
from modes.duels.bots import Style
from modes.duels.models import Side
from modes.duels.starting import start_live
from modes.streaks.dealing import start_next
from modes.streaks.mode import STREAK
from staff.days import count_again

DAYS = 14
DEALS = (1, 617)
STREAK_GAMES = 8  # in the standard game, for the keenest player
EVENT_NAME, EVENT_WEEKS, EVENT_DEALS = "Demonstration deals", 2, 3
DUEL_ROUNDS = 12  # enough for a rating that is not provisional
# Seconds of thought a move, and how likely each is to turn up on a given day.
PLAYERS = {
    "ace": (1.6, 1.0),
    "cascade": (2.4, 0.9),
    "deuce": (3.0, 0.8),
    "jack": (3.6, 0.7),
    "queen": (2.0, 0.9),
    "king": (4.5, 0.6),
    "spade": (5.5, 0.7),
    "tableau": (7.0, 0.5),
}


class Command(BaseCommand):
    help = "Adds solver-played players named demo-…, with dailies, streaks, duels and a club."

    def handle(self, *args: Any, **options: Any) -> None:
        upgrades.migrate_if_safe()
        try:
            pool.warm_up()
            with without_hurry():
                self.fill()
        except (SolverFailed, SolverUnavailable):
            raise CommandError(
                "The solver gave no answer, perhaps because this machine is very busy. "
                "Run the command again, and it will go on from here."
            ) from None

    def fill(self) -> None:
        """Adds whatever is missing, so a second run finishes a first that was cut short."""
        players = {name: _get_or_create_player(name) for name in PLAYERS}
        played = 0
        for daily in _closed_dailies():
            played += _play_layout(players, daily.layout, daily.opens_at, daily)
        for number in DEALS:
            layout = Layout.objects.numbered(number)
            find_par(layout, Visitor())
            played += _play_layout(players, layout, timezone.now() - dt.timedelta(days=1))
        for name, habits in PLAYERS.items():
            played += _play_streaks(players[name], *habits)
        played += _play_duels(players)
        club = _get_or_create_club(list(players.values()))
        played += _play_events(players, club)
        count_again()
        self.stdout.write(f"Added {played} games by {len(players)} demonstration players.")
        self.stdout.write(f"To see their club, join it at {club.invitation.get_absolute_url()}")


def _get_or_create_player(name: str) -> User:
    joined = timezone.now() - dt.timedelta(days=DAYS + 2)
    defaults = {"password": make_password(None), "date_joined": joined}
    return User.objects.get_or_create(username=DEMO_PREFIX + name, defaults=defaults)[0]


def _closed_dailies() -> list[Daily]:
    """Returns the last `DAYS` closed dailies, oldest first, dealing any that is missing."""
    dates = [dailies.today() - dt.timedelta(days=days) for days in range(1, DAYS + 2)]
    closed = [date for date in dates if Daily(date=date).is_closed][:DAYS]
    return [Daily.objects.filter(date=date).first() or dailies.deal(date) for date in closed[::-1]]


def _play_layout(
    players: dict[str, User], layout: Layout, day: dt.datetime, daily: Daily | None = None
) -> int:
    """Has the players who turn up play `layout` on `day`, and returns how many games it added.

    A layout that anyone else has played is left alone, so real players' ranks never change.
    """
    games = Game.objects.filter(layout=layout)
    if games.exclude(player__in=players.values()).exists():
        return 0
    played = 0
    for name, (pace, keenness) in PLAYERS.items():
        rng = random.Random(f"{name} {layout.board}")
        if rng.random() < keenness and not games.filter(player=players[name]).exists():
            started_at = day + dt.timedelta(hours=rng.uniform(0, 23))
            pending = play_out(Play(unsaved_game(Visitor(), CASUAL, layout)), rng, pace)
            with transaction.atomic():
                visitor = Visitor(user_id=players[name].pk)
                if daily:
                    game = create_attempt(visitor, daily, started_at=started_at)
                else:
                    game = create_game(visitor, CASUAL, layout, started_at=started_at)
                log.append([entry._replace(game=game) for entry in pending])
            played += 1
    return played


def _play_streaks(player: User, pace: float, keenness: float) -> int:
    """Plays the player's missing win-streak games, and returns how many it added."""
    rng, visitor = random.Random(player.username), Visitor(user_id=player.pk)
    variants = ["8x4"] * round(STREAK_GAMES * keenness) + [str(rng.choice(OFFERED[1:]))] * 3
    done = player.results.filter(kind=STREAK.kind).count()
    for number, variant in list(enumerate(variants))[done:]:
        game = start_next(visitor, variant).game
        game.started_at = timezone.now() - dt.timedelta(hours=len(variants) - number)
        game.is_unseen = False
        game.save(update_fields=["started_at", "is_unseen"])
        log.append(play_out(Play(game), rng, pace))
    return len(variants) - done


def _play_duels(players: dict[str, User]) -> int:
    """Plays the missing duels, and returns how many games it added.

    The players meet only each other, since the solver must not pass for a person's recording.
    """
    rng = random.Random("duels")
    names, pairs = list(players), []
    for hours in range(DUEL_ROUNDS, 0, -1):
        rng.shuffle(names)
        pairs += [(hours, pair) for pair in zip(names[::2], names[1::2], strict=False)]
    already_played = Side.objects.filter(player__in=players.values()).count() // 2
    del pairs[:already_played]
    for hours, pair in pairs:
        deal, sides = stock.take_or_find(stock.QUICK), [Side(player=players[name]) for name in pair]
        began = timezone.now() - dt.timedelta(hours=hours)
        with transaction.atomic():
            start_live(deal, sides[0], sides[1], starts_at=began)
            for name, side in zip(pair, sides, strict=True):
                assert side.game is not None
                pace = PLAYERS[name][0] * rng.lognormvariate(0, 0.3)
                style = Style(pace, slips=0.06, failures=0.1, is_direct=rng.random() < 0.5)
                log.append(bots.play_out(Play(side.game), deal, style, rng))
    return 2 * len(pairs)


@transaction.atomic
def _get_or_create_club(players: list[User]) -> Club:
    club = players[0].clubs_founded.first()
    if not club:
        club = joining.make_club(Visitor(players[0].pk), "The demonstration club")
        for player in players[1:]:
            joining.join(player.pk, club.invitation.key)
    return club


def _play_events(players: dict[str, User], club: Club) -> int:
    """Plays the club's events and a public one, and returns how many games it added.

    They are in weeks that are over, so that no real player's points change.
    """
    events = Event.objects.filter(name=EVENT_NAME)
    if events.filter(club=None).exclude(closed_at=None).exists():  # the public one is last
        return 0
    weeks: list[tuple[Club | None, int]] = [(club, ago) for ago in range(EVENT_WEEKS, 0, -1)]
    rng, played = random.Random("events"), 0
    for host, ago in [*weeks, (None, 1)]:
        start, end = (moment - ago * WEEK for moment in this_week(dt.UTC))
        plan = Plan(name=EVENT_NAME, deals=EVENT_DEALS, starts_at=start, ends_at=end)
        event = events.filter(club=host, starts_at=start).first()
        event = event or schedule(Event(club=host), replace(plan, minutes=MOST_MINUTES))
        if event.closed_at:
            continue
        for number in range(1, EVENT_DEALS + 1):
            dealing.deal(event, number)
        for event_round, (name, (pace, keenness)) in product(event.rounds.all(), PLAYERS.items()):
            attempts = Attempt.objects.filter(round=event_round, entry__player=players[name])
            if rng.random() < keenness and not attempts.exists():
                began = start + dt.timedelta(days=rng.uniform(0, 6))
                with transaction.atomic():
                    game = create_event_attempt(Visitor(players[name].pk), event_round, began)
                    log.append(play_out(Play(game), rng, pace * rng.uniform(0.6, 1.4)))
                played += 1
        counting.catch_up(event)
    return played
