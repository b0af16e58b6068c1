"""Duels for tests, made through the same services as real ones."""

import datetime as dt
import io

from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import Game
from games.play.loaded import Play
from leaderboards.ratings.labels import rating_label_of
from modes.duels import pairing, seeking
from modes.duels.models import Duel, Seek, Side
from modes.duels.starting import COUNTDOWN
from tests.factories import as_visitor, client_of, do, win


def seek(user):
    return seeking.play_anyone(as_visitor(user)).id


def wait_for_a_bot(seek_id):
    Seek.objects.filter(pk=seek_id).update(created_at=timezone.now() - pairing.BOT_AFTER)
    pairing.pair_everyone.function()
    return seek_id


def begin(duel_id):
    """Skips the countdown, for a server whose clock the test cannot set."""
    counting_down = games_of(duel_id).filter(started_at__gt=timezone.now())
    counting_down.update(started_at=F("started_at") - COUNTDOWN, deadline=F("deadline") - COUNTDOWN)


def move_back(duel_id, **shift):
    """Its unfinished games, as if that much time had passed."""
    names, games = ("started_at", "deadline", "last_played_at"), games_of(duel_id)
    games.filter(result=None).update(**{name: F(name) - dt.timedelta(**shift) for name in names})


def games_of(duel_id):
    return Game.objects.filter(entrant__side__duel__sides=duel_id)


def play_of(user, duel_id):
    begin(duel_id)
    return Play.load(games_of(duel_id).get(player=user))


def end(user, duel_id, seconds):
    """Wins in `seconds`, or gives up if that is None."""
    play = play_of(user, duel_id)
    return do(play, "resign") if seconds is None else win(play, seconds)


def live_duel(first, second):
    duel_id = seek(first)
    Seek.objects.update(created_at=timezone.now() - pairing.WIDEN_AFTER)
    seek(second)
    assert Duel.objects.get(pk=duel_id).kind == "live"
    return duel_id


def rated_duel(winner, loser):
    duel_id = live_duel(winner, loser)
    end(winner, duel_id, 60)
    end(loser, duel_id, None)
    return duel_id


def recording_of(user, seconds=100):
    end(user, duel_id := wait_for_a_bot(seek(user)), seconds)
    return duel_id


def state(user, duel_id):
    return client_of(user).get(f"/api/v1/duels/{duel_id}").json()


def rating(user):
    label = rating_label_of(User.objects.get(pk=user.pk))
    return label.value, label.games


def inbox_of(user):
    return [entry["text"] for entry in client_of(user).get("/api/v1/me/inbox").json()["entries"]]


def side_of(user, duel_id):
    return Side.objects.get(duel__sides=duel_id, player=user)


def audit():
    call_command("audit", stdout=io.StringIO())
