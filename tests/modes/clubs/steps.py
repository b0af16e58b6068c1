"""Clubs and events for tests. Every round is on the layout whose solution `win` knows."""

import datetime as dt

from django.db import transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.inbox import notices_of
from games.contests.entrants import open_contest
from games.models import Embargo, Entrant, Game, Result
from games.play.loaded import Play
from modes.clubs import joining
from modes.clubs.events import counting, organising, scheduling
from modes.clubs.events.dealing import start_round
from modes.clubs.events.plans import Plan
from modes.clubs.models import Event, Round
from tests.factories import as_visitor, client_of, do, do_jobs, known_layout, win

DAY = dt.timedelta(days=1)
FORM = {
    "when": "weekly",
    "deals": 3,
    "minutes": 15,
    "by": "time",
    "variant": "8x4",
    "time_zone": "UTC",
}


def make_club(organiser, *members, name="The Smiths"):
    club = joining.make_club(as_visitor(organiser), name)
    for member in members:
        joining.join(member.pk, club.invitation.key)
    return club


def make_event(club, *, opens_in=dt.timedelta(), lasts=DAY, **terms):
    """Public, if there is no club."""
    start = timezone.now() + opens_in
    plan = Plan(**{"name": "Cup", "starts_at": start, "ends_at": start + lasts, **terms})
    with transaction.atomic():  # or a running server could deal it first
        if club:
            event = organising.make_for_club(as_visitor(club.founder), club.pk, plan)
        else:
            event = organising.make_public(Event(), plan)
        return deal_known(event)


def send_form(user, on, **fields):
    path = f"/events/{on.pk}/edit/" if isinstance(on, Event) else f"/clubs/{on.pk}/events/new/"
    return client_of(user).post(path, FORM | fields)


def deal_known(event):
    for number in range(1, event.deals + 1):
        contest = open_contest(known_layout(), closes_at=event.ends_at)
        Round.objects.create(event=event, number=number, contest=contest)
    return event


def begin(user, event, number=1):
    return Play.load(start_round(as_visitor(user), event.pk, number).game)


def send_home(play, cards):
    for move in play.game.layout.solution.split():
        if play.history.position.cards_home == cards:
            return play
        do(play, move)
    raise AssertionError(f"never {cards} home")


def play_round(user, event, number=1, *, seconds=None, home=0, detours=0):
    """Wins in `seconds`, or else gives up with `home` cards home."""
    play = begin(user, event, number)
    return win(play, seconds, detours) if seconds else do(send_home(play, home), "resign")


def state(user, event, **query):
    reply = (client_of(user) if user else Client()).get(f"/api/v1/events/{event.pk}", query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def table(user, event):
    return [
        (row["rank"], row["username"], row["points"]) for row in state(user, event)["standings"]
    ]


def do_event_jobs():
    """Opens, closes and counts the events that are due. It deals none."""
    do_jobs(scheduling.advance_event, counting.count_event)


def inbox_of(user):
    return [notice.text for notice in notices_of(user.pk)][::-1]


def act(user, on, action, **fields):
    """The text of the page that a club's or an event's form leads to."""
    body = {"action": action, **fields}
    return client_of(user).post(f"{on.get_absolute_url()}act/", body, follow=True).text


def move_back(event, shift):
    """For a server whose clock the test cannot set."""
    moved = {name: F(name) - shift for name in ("starts_at", "ends_at")}
    with transaction.atomic():
        Event.objects.filter(pk=event.pk).update(**moved)
        embargoes = Embargo.objects.filter(contest__round__event=event)
        embargoes.update(lifts_at=F("lifts_at") - shift)
        times = {name: F(name) - shift for name in ("started_at", "deadline", "last_played_at")}
        Game.objects.filter(embargo__in=embargoes).update(**times)
        for model in (Result, Entrant):
            ended = model.objects.filter(game__embargo__in=embargoes)
            ended.update(finished_at=F("finished_at") - shift)
        scheduling.advance_event.reschedule(event_id=event.pk)
    event.refresh_from_db()
