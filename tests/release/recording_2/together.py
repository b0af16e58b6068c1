"""Scenes of playing with others: races, duels, clubs and events."""

import datetime as dt

from django.utils import timezone

from clubs import running
from clubs.events import dealing, organising, repeats, voiding
from clubs.models import Attempt, Event
from duels import pairing
from games.play import deadlines
from tests.clubs.steps import DAY, deal_known, do_chores, make_club, make_event
from tests.factories import as_visitor, do


def race_series(stage):
    """Two races with a removal and a named guest, and a third that waits for its players."""
    race = stage.post("ada", "races", variant="8x3", difficulty="easy", minutes=10)["id"]
    for name in ("ben", "leaver", "cat"):
        seat = stage.post(name, f"races/{race}/join")["you"]
    stage.post("ada", f"races/{race}/remove", seat=seat)
    stage.post("guest", f"races/{race}/name", name="Zoë")
    for action, names in [("ready", "ada ben leaver guest"), ("rematch", "guest ben leaver ada")]:
        for name in names.split():
            following = stage.post(name, f"races/{race}/{action}")["id"]
        stage.wait(6)
        *winners, last = (_seat(stage, name, following) for name in names.split())
        for play in winners[:2]:
            stage.win(play, 40)
        for play in (*winners[2:], last):
            stage.give_up(play, 20)
    stage.names["rematch"] = stage.post("ada", f"races/{following}/rematch")["id"]


def running_race(stage):
    stage.names["race"] = race = stage.post("ben", "races", public=True)["id"]
    for name, action in [("cat", "join"), ("cat", "ready"), ("ben", "ready")]:
        stage.post(name, f"races/{race}/{action}")
    stage.wait(6)
    stage.names["racing"] = stage.begin(_seat(stage, "ben", race)).game.pk
    stage.begin(_seat(stage, "cat", race))


def _seat(stage, name, race):
    state = stage.get(name, f"races/{race}")
    return stage.sit(name, next(it["game"] for it in state["seats"] if it["seat"] == state["you"]))


def _side(stage, name, duel):
    stage.wait(4)
    return stage.sit(name, stage.get(name, f"duels/{duel}")["game"])


def _live(stage, first, second):
    duel = stage.post(first, "duels")["id"]
    stage.wait(2)
    stage.post(second, "duels")
    return duel, _side(stage, first, duel), _side(stage, second, duel)


def _recorded(stage, name):
    duel = stage.post(name, "duels")["id"]
    stage.wait(5)
    pairing.pair_everyone()
    stage.win(_side(stage, name, duel))
    return duel


def _challenge(stage, name, rival):
    duel = stage.post(name, "duels", rival=rival)["id"]
    stage.give_up(_side(stage, name, duel), 30)
    return duel


def forgotten_challenge(stage):
    _challenge(stage, "cat", "shy")


def duels(stage):
    for _ in range(8):  # drawn, to end the time in which two ratings are provisional
        for play in _live(stage, "ada", "ben")[1:]:
            do(play, "resign")
    for actions in ([], ["void"], ["void", "restore"]):
        _, winner, loser = _live(stage, "ada", "ben")
        stage.win(winner)
        stage.give_up(loser)
        for action in actions:
            stage.staff_do("games/result", action, winner.game.pk)
    _, winner, loser = _live(stage, "leaver", "cat")
    stage.begin(loser)
    stage.win(winner)
    stage.wait(15 * 60)
    deadlines.settle_due()

    _recorded(stage, "cat")
    stage.win(_side(stage, "ben", stage.post("ben", "duels")["id"]), 80)
    stage.give_up(_side(stage, "ada", stage.post("ada", "duels", bot="falcon")["id"]))
    stage.give_up(_side(stage, "guest", stage.post("guest", "duels")["id"]))

    stage.post("ben", f"duels/{(taken_up := _challenge(stage, 'ada', 'ben'))}/accept")
    stage.win(_side(stage, "ben", taken_up))
    stage.post("cat", f"duels/{_challenge(stage, 'ada', 'cat')}/decline")
    stage.post("shy", f"duels/{stage.post('shy', 'duels')['id']}/cancel")


def open_duels(stage):
    """A challenge waits for its answer, a live duel for its end, and a recording for a rival."""
    stage.names["challenge"] = _challenge(stage, "cat", "ada")
    stage.names["live"], first, second = _live(stage, "ada", "ben")
    stage.begin(first)
    stage.give_up(second)
    stage.names["recording"] = _recorded(stage, "cat")


def seek(stage):
    """Pairing has yet to look at it, and the recording is this player's own."""
    stage.names["seek"] = stage.post("cat", "duels")["id"]


def quiet_club(stage):
    """Its weekly event ends by itself, since nobody plays."""
    club = make_club(stage.users["cat"], stage.users["shy"], name="Quiet {club}")
    make_event(club, deals=1, repeats=True, name="Unplayed")
    for _ in range(5):
        do_chores()
        stage.wait(7 * DAY.total_seconds())
    return club


def club_with_a_past(stage, quiet):
    ada, ben, cat, leaver, rude = map(stage.users.get, ["ada", "ben", "cat", "leaver", "rude"])
    running.close(as_visitor(cat), quiet.pk)
    club = make_club(ada, ben, cat, leaver, rude)
    old_link = club.invitation.key
    running.remove(as_visitor(ada), club.pk, rude.pk)
    running.renew_link(as_visitor(ada), club.pk)
    running.set_organiser(as_visitor(ada), club.pk, ben.pk, is_organiser=True)
    organising.cancel(make_event(club, opens_in=DAY, deals=1, name="Called off"), by=ada.pk)
    stage.names["club"] = {"id": club.pk, "old_invite": old_link}

    event = make_event(club, deals=2, name="Spring cup", lasts=dt.timedelta(hours=4))
    do_chores()
    for name, number, seconds in [("ada", 1, 90), ("ben", 1, 80), ("leaver", 2, 70)]:
        stage.win(stage.start(name, event=event.pk, round=number), seconds)
    stage.give_up(stage.start("cat", event=event.pk, round=1), 30)
    for hours in (3, 1):
        stage.wait(hours * 3600)
        do_chores()
    voiding.void(event, Attempt.objects.get(entry__player=ben).pk, "Played by his sister")
    do_chores()
    return club


def open_events(stage, club):
    repeats.keep_sites_own()
    public = deal_known(Event.objects.get(club=None))
    terms = {"by": "moves", "time_zone": "Europe/London", "minutes": 30}
    weekly = make_event(club, deals=2, name="Fridays", repeats=True, **terms)
    do_chores()
    dealing.deal_due()
    stage.win(stage.start("shy", event=public.pk, round=3))
    stage.win(stage.start("ada", event=weekly.pk, round=1), detours=1)
    do_chores()
    stage.names["weekly"] = weekly.pk


def unfinished_events(stage, club):
    """An attempt is being played, another is not counted yet, and an event is not dealt yet."""
    weekly = stage.names["weekly"]
    stage.give_up(stage.start("cat", event=weekly, round=1), 30)
    stage.names["round"] = stage.begin(stage.start("ben", event=weekly, round=1)).game.pk
    start = timezone.now() + dt.timedelta(hours=20)
    window = {"starts_at": start.isoformat(), "ends_at": (start + DAY).isoformat()}
    terms = {"name": "Planned", "deals": 1, "variant": "8x6", "difficulty": "easy"}
    stage.names["planned"] = stage.post("ben", "events", club=club.pk, **window, **terms)["id"]
