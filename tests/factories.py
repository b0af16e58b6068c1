"""Players, games and dailies for tests, made through the same services as real ones."""

import datetime as dt
import time
from contextlib import suppress
from itertools import chain, cycle, islice

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import IntegrityError, transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.access import tokens
from accounts.models import User
from accounts.signing_in.adapter import SIGNED_IN_AT
from accounts.visitors import Visitor
from core import jobs, scheduler
from games.dealing import dailies
from games.dealing.casual import start_casual
from games.dealing.dailies import start_daily
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.history import Action, PlayerCommand
from games.engine.moves import parse_move
from games.engine.variants import parse_variant
from games.models import Command, Daily, Game, Layout, PackedLog
from games.moderation import screening
from games.play import log
from games.play.loaded import Play
from modes.races import rooms
from modes.races.models import Race
from modes.streaks.dealing import start_next
from tests.reference import solution, variant_win

SESSION_COOKIE = settings.SESSION_COOKIE_NAME
DAILY_DEAL = 7  # the layout of `make_daily`, so that its solution is known without the solver


def make_user(name="ada", **fields):
    return User.objects.get_or_create(username=name, defaults=fields)[0]


def as_visitor(user):
    return Visitor(user_id=user.pk)


def client_of(user):
    """One that has just signed in, so it is not asked for its password again."""
    client = Client()
    client.force_login(user)
    (session := client.session)[SIGNED_IN_AT] = time.time()
    session.save()
    return client


def session_key(user):
    return client_of(user).cookies[SESSION_COOKIE].value


def token_of(user):
    return tokens.make(as_visitor(user), "My bot")[1]


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def program_of(user):
    """A client that has a token and nothing else."""
    return Client(enforce_csrf_checks=True, headers=bearer(token_of(user)))


def known_layout():
    line = solution(DAILY_DEAL)
    board = format_board(numbered_deal(DAILY_DEAL))
    return Layout.objects.create(
        board=board, verdict="winnable", par=len(line), solution=" ".join(line)
    )


def make_daily(date=None):
    date = date or dailies.today()
    for _ in range(2):  # a running server deals its own, perhaps between these two steps
        with suppress(IntegrityError), transaction.atomic():
            Daily.objects.filter(date=date).delete()
            return dailies.create(date, known_layout())
    raise AssertionError(f"the daily of {date} could not be replaced")


def casual(user, deal=1, variant="8x4"):
    return Play.load(start_casual(as_visitor(user), deal, variant=parse_variant(variant)).game)


def streak_game(user, variant="8x4"):
    return Play.load(start_next(as_visitor(user), variant).game)


def play_streak(user, outcomes, variant="8x4"):
    """A game for each letter: w is won, and l given up."""
    plays = []
    for outcome in outcomes:
        plays.append(play := streak_game(user, variant))
        win(play) if outcome == "w" else do(play, "resign")
    return plays


def attempt(user, daily, relaxed=None):
    return Play.load(start_daily(as_visitor(user), daily.date, relaxed).game)


def player_command(word):
    """A move such as "3a", or a command such as "undo"."""
    return (
        PlayerCommand(Action(word))
        if word in set(Action)
        else PlayerCommand(Action.MOVE, parse_move(word))
    )


def do(play, *words):
    for word in words:
        play.commit(play.prepare(player_command(word)))
    return play


def shuffle_until(play, commands):
    """A new game becomes a long one: a card goes to a cell, and then to and fro."""
    pending = []
    for word in islice(chain(["1a"], cycle(["ab", "ba"])), commands):
        pending.append(play.judge_at(player_command(word), 1))
        play.accept(pending[-1])
    log.append(pending)
    return play


def _solution_of(play):
    layout = play.game.layout
    if layout.variant != "8x4" and layout.number:
        deal, line = variant_win(layout.variant)
        assert deal == layout.number
        return line
    if layout.solution and not layout.number:
        return layout.solution.split()
    return solution(play.game.layout.number or DAILY_DEAL)


def make_finishable(play):
    for move in _solution_of(play):
        if play.history.finishable:
            break
        do(play, move)
    return play


def win(play, seconds=None, detours=0):
    """Wins in `seconds` if given, whatever the time is. Each detour costs two moves."""
    line = _solution_of(play)
    parked = next((index for index, move in enumerate(line, 1) if move[1] == "a"), 0)
    pending = []
    for word in [*line[:parked], *["ab", "ba"] * detours, *line[parked:]]:
        at_ms = play.now_ms() if seconds is None else round(seconds * 1000)
        pending.append(play.judge_at(player_command(word), at_ms))
        play.accept(pending[-1])
    log.append(pending)
    return play


def post(client, path, body=None):
    return client.post(f"/api/v1/{path}", body or {}, content_type="application/json")


def utc(text):
    return dt.datetime.fromisoformat(text).replace(tzinfo=dt.UTC)


def admin_action(staff, path, action, *chosen, **fields):
    body = {"action": action, "_selected_action": [row.pk for row in chosen], **fields}
    return client_of(staff).post(f"/admin/{path}/", body, follow=True)


def make_room(host, *others, **terms):
    """On the layout of `make_daily`, so that `win` knows its solution."""
    race = Race.objects.create(layout=known_layout(), **terms)
    for user in (host, *others):
        rooms.join(as_visitor(user), race.pk)
    return race


def make_race(*users, **terms):
    """Counting down. Returns the race and each player's game."""
    race = make_room(*users, **terms)
    for user in users:
        rooms.set_ready(as_visitor(user), race.pk, is_ready=True)
    return race, [Play.load(seat.game) for seat in race.seats.all()]


def begin_now(race):
    """Moves a race back in time, for a server whose clock the test cannot set."""
    race.refresh_from_db()
    _move_back(race, race.starts_at - timezone.now())
    Game.objects.filter(entrant__seat__race=race).update(is_unseen=False)  # or onlookers would wait


def run_out(race):
    race.refresh_from_db()
    _move_back(race, race.ends_at - timezone.now())


def _move_back(race, shift):
    Race.objects.filter(pk=race.pk).update(starts_at=F("starts_at") - shift)
    games = Game.objects.filter(entrant__seat__race=race)
    games.update(**{name: F(name) - shift for name in ("started_at", "deadline", "last_played_at")})


def do_jobs(*tasks):
    """Runs the jobs that are due: of these tasks, or else of all."""
    for task in tasks or jobs.tasks.values():
        task.run_due()


def do_hourly_tasks():
    for seconds, task in scheduler.periodic.values():
        if seconds == scheduler.HOUR:
            task()


def do_game_jobs():
    """Screens and packs the games that have ended."""
    do_jobs(screening.screen_win, log.pack_log)


def staff_log():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]


def unpack_into_rows(game):
    """As the first release stored it."""
    rows = log.rows_of_each([game])[game.pk]
    for model in (Command, PackedLog):
        model.objects.filter(game=game).delete()
    Game.objects.filter(pk=game.pk).update(packed_length=0)
    Command.objects.bulk_create(
        Command(game=game, seq=seq, **row._asdict()) for seq, row in enumerate(rows, 1)
    )
