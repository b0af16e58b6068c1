"""Plays to its end what was under way when a site of format 2 was upgraded.

It goes through public addresses, but for moves, which would need a socket, and for the tasks.
"""

import datetime as dt
import re
from unittest.mock import patch

from django.apps import apps
from django.core import mail
from django.core.mail.backends import locmem
from django.test import override_settings

from core import jobs, scheduler
from games.play.loaded import Play
from tests.factories import do, do_game_jobs, do_hourly_tasks, post
from tests.release.questions import PASSWORD, clients_of, download, name_after_signing_in
from tests.release.questions_2 import program_with

NEW_PASSWORD = "eight long columns"


def carry_on(cast, clock):
    site = Site(cast, clock)
    steps = [_mining, _duels, _race, _daily, _events, _alone, _mail, _invitations, _next_days]
    return {step.__name__[1:]: step(site, cast) for step in steps}


class Site:
    def __init__(self, cast, clock):
        self.clients, self._clock = clients_of(cast), clock

    def get(self, who, path):
        return self.clients[who].get(f"/api/v1/{path}").json()

    def post(self, who, path, **body):
        return post(self.clients[who], path, body).json()

    def wait(self, **time):
        self._clock.shift(dt.timedelta(**time))

    def play(self, who, game_id, moves=None):
        """Makes `moves`, or else the rest of the win that set par. Returns the state."""
        self.get(who, f"games/{game_id}")
        self.wait(seconds=5)
        play = Play.load(apps.get_model("games.Game").objects.get(pk=game_id))
        do(play, *(moves or play.game.layout.solution.split()[play.history.moves :]))
        return self.get(who, f"games/{game_id}")


def _do_tasks(*labels):
    """Runs tasks by the names that staff see."""
    known = {label: function for label, (_, function) in scheduler.periodic.items()}
    known |= {task.label: task.run_due for task in jobs.tasks.values()}
    for label in labels:
        known[label]()


def _pick(found, names):
    return [found[name] for name in names.split()]


def _mining(site, cast):
    """The one lost game that was waiting becomes a puzzle for its player."""
    _do_tasks("Find puzzles in games")
    return [mistake["move"] for mistake in download(site.clients["ben"])["mistakes"]]


def _duels(site, cast):
    def finish(who, duel, moves=None):
        site.wait(seconds=3)
        site.play(who, site.get(who, f"duels/{duel}")["game"], moves)
        state = site.get(who, f"duels/{duel}")
        return [*_pick(state["rival"], "kind name"), *_pick(state, "outcome rating_change")]

    site.wait(seconds=3)
    _do_tasks("Pair duels")
    found = {"seek": site.get("cat", f"duels/{cast['seek']}")["rival"]["kind"]}
    found["live"] = finish("ada", cast["live"])
    site.post("ada", f"duels/{cast['challenge']}/accept")
    found["challenge"] = finish("ada", cast["challenge"])
    found["recording"] = finish("shy", site.post("shy", "duels")["id"], ["resign"])
    ratings = site.get("ada", "leaderboards/ratings")["entries"]
    return found | {"ratings": [_pick(row, "username value") for row in ratings]}


def _race(site, cast):
    site.play("ben", cast["racing"])
    room = f"races/{cast['rematch']}"
    removed = site.post("cat", f"{room}/join")["code"]
    site.post("guest", f"{room}/ready")
    started = site.post("ada", f"{room}/start")
    return [
        removed,
        started["phase"],
        started["variant"],
        [seat["name"] for seat in started["seats"]],
    ]


def _daily(site, cast):
    state = site.play("ben", cast["daily"])
    standing = site.get("ben", f"games/{cast['daily']}/standing")
    do_game_jobs()
    flag = download(site.clients["ada"])["games"][cast["unscreened"]]["flag"]
    rank, streak = standing["time"]["rank"], standing["daily"]["streak"]
    return {"ranked": state["ranked"], "rank": rank, "streak": streak, "is_flagged": bool(flag)}


def _events(site, cast):
    assert jobs.tasks["clubs.deal_next_round"].pending(event_id=cast["planned"])
    site.play("ben", cast["round"])
    _do_tasks("Count events' standings")
    club = f"clubs/{cast['club']['id']}"
    invite = site.get("ada", club)["invite"]
    return {
        "standings": _standings(site, cast["weekly"]),
        "removed": site.post("rude", f"{club}/join", invite=invite)["code"],
        "members": site.post("shy", f"{club}/join", invite=invite)["members"],
    }


def _standings(site, event):
    state = site.get("ada", f"events/{event}")
    return [state["final"], *(_pick(row, "username points") for row in state["standings"])]


def _alone(site, cast):
    def verdict(who, kind, field):
        site.play(who, cast[kind]["game"], cast[kind]["rest"])
        return site.get(who, f"games/{cast[kind]['game']}/{kind}")[field]

    found = {"paused": _pick(site.play("ada", cast["paused"], ["resume", "undo"]), "moves ranked")}
    sent_again = site.post("ada", "offline-games", key="begun", deal=3, commands=[])
    found["offline"] = sent_again["id"] == cast["offline"]
    site.play("ada", cast["streak"])
    found["streak"] = _pick(site.get("ada", "streaks/8x4"), "current best")
    found["lesson"] = verdict("ada", "lesson", "status")
    found["puzzle"] = verdict("ben", "puzzle", "outcome")
    found["puzzle_rating"] = _pick(site.get("ben", "me/puzzle-rating"), "tries solves")

    retry = f"games/{cast['open_retry']}/retry"
    site.play("ben", cast["open_retry"], ["52"])  # the move that lost
    found["retry"] = site.get("ben", retry)["outcome"]
    while "positions" not in (review := site.get("cat", f"games/{cast['half_reviewed']}/review")):
        assert "done" in review, review
    found["review"] = review["positions"][-1]["verdict"]
    program = program_with(cast["tokens"]["Spare"])
    return found | {"token": post(program, "games", {"deal": 1}).json()["unranked_reason"]}


def _mail(site, cast):
    """The queued mail goes out, and its links work."""
    with patch("django.core.mail.backends.smtp.EmailBackend", locmem.EmailBackend):
        _do_tasks("Send mail")
    links = {sent.to[0]: re.search(r"/accounts/\S+", sent.body)[0] for sent in mail.outbox}
    site.clients["ben"].post(links["ben@example.org"])
    stranger = site.clients["nobody"]
    form = stranger.get(links["cat@example.org"])["Location"]
    stranger.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    addresses = download(site.clients["ben"])["account"]["email_addresses"]
    return [_pick(addresses[0], "email confirmed"), name_after_signing_in("cat", NEW_PASSWORD)]


@override_settings(FREECELL_SIGN_UP="invite")
def _invitations(site, cast):
    """Only the visitor who opened one before the upgrade can sign up."""
    for name in ("nobody", "invited"):
        form = {"username": f"{name}-one", "password1": PASSWORD}
        site.clients[name].post("/accounts/signup/", form)
    return [site.get(name, "me")["username"] for name in ("nobody", "invited")]


def _next_days(site, cast):
    site.wait(days=1)
    _do_tasks("Act on deadlines", "Decide duels", "Open and close events")
    seats = site.get("ben", f"races/{cast['race']}")["seats"]
    found = {"race": [_pick(seat, "name status place") for seat in seats]}
    found["standings"] = _standings(site, cast["weekly"])
    found["planned"] = site.post("ada", "games", event=cast["planned"], round=1)["variant"]

    site.wait(days=6)
    _do_tasks("Act on deadlines", "Decide duels", "Open and close events")
    do_hourly_tasks()
    events = site.get("ada", "events")["entries"]
    found["repeats"] = [event["phase"] for event in events if event["name"] == "Fridays"]
    kept = apps.get_model("games.Game").objects.filter(pk__in=cast["games"])
    return found | {"games_removed": len(cast["games"]) - kept.count()}
