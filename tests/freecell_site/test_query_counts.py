"""Each page makes a fixed number of queries, however many rows it shows."""

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Follow
from games.models import Game, Layout
from modes.clubs import joining
from modes.duels.challenges import challenge
from modes.races import rooms
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    do_game_jobs,
    make_daily,
    make_race,
    make_room,
    make_user,
    play_streak,
    token_of,
    utc,
    win,
)
from tests.modes.clubs.steps import DAY, do_event_jobs, make_club, make_event, move_back, play_round
from tests.modes.duels.steps import rated_duel
from tests.modes.puzzles import steps

QUERIES = {
    "/": 22,
    "/games/": 7,
    "/daily/": 12,
    "/daily/?following=1": 15,
    "/deals/1/": 9,
    "/leaderboards/": 9,
    "/players/root/": 29,
    "/puzzles/": 12,
    "/admin/puzzles/puzzle/": 5,
    "/streak/": 10,
    "/streak/{streak}/": 7,
    "/admin/win_streaks/streak/": 5,
    "/games/{game}/": 6,
    "/games/{game}/replay/": 6,
    "/live/": 8,
    "/races/{race}/": 6,
    "/admin/races/race/": 5,
    "/duels/": 11,
    "/duels/{duel}/": 8,
    "/clubs/": 5,
    "/clubs/{club}/": 15,
    "/clubs/{club}/members/": 9,
    "/events/": 8,
    "/events/{event}/": 13,
    "/events/{event}/attempts/": 10,
    "/api/v1/events/{event}": 11,
    "/admin/clubs/club/": 4,
    "/admin/clubs/event/": 5,
    "/admin/clubs/attempt/": 4,
    "/inbox/": 6,
    "/players/": 6,
    "/players/?q=player": 6,
    "/players/player00/": 20,
    "/leaderboards/ratings/": 7,
    "/admin/duels/duel/": 5,
    "/admin/leaderboards/rating/": 4,
    "/api/v1/duels/{duel}": 3,
    "/api/v1/me/inbox": 5,
    "/import/": 3,
    "/help/": 3,
    "/learn/": 4,
    "/learn/cells/": 4,
    "/games/{game}/challenge/": 4,
    "/clubs/{club}/events/new/": 4,
    "/accounts/": 7,
    "/api/v1/docs": 3,
    "/api/v1/players/root/games": 5,
    "/admin/accounts/token/": 4,
    "/api/v1/leaderboards/daily/today": 5,
    "/api/v1/leaderboards/tables/wins": 4,
    "/admin/": 9,
    "/admin/accounts/user/": 5,
    "/admin/admin/logentry/": 5,
    "/admin/games/daily/": 5,
    "/admin/games/flag/": 4,
    "/admin/games/game/": 4,
    "/admin/games/result/": 4,
}


def count_queries(client, path):
    caches["local"].clear()
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200, path
    return sum(it["sql"].count(";\n") + 1 for it in queries)  # PostgreSQL takes several at once


def test_query_counts_do_not_grow(root, set_time):
    set_time("2030-05-01 12:00")
    daily, client = make_daily(), client_of(root)
    Layout.objects.filter(pk=Layout.objects.numbered(1).pk).update(verdict="winnable", par=80)
    game = win(attempt(root, daily), seconds=1).game
    room, club = make_room(root), make_club(root)
    event = make_event(club, deals=1)
    latest = play_round(root, event, home=1).game  # so that it stays on the profile's first page
    Game.objects.filter(pk=latest.pk).update(started_at=utc("2030-05-01 12:01"))
    for batch in range(2):
        for number in range(3):
            user = make_user(f"player{batch}{number}")
            Follow.objects.create(follower=root, followed=user)
            token_of(root)
            win(attempt(user, daily), seconds=2)
            win(casual(root), seconds=3)
            do(casual(root), "1a")
            do(casual(user), "1a")
            do(make_race(root, user, is_public=True)[1][0], "1a")
            rooms.join(as_visitor(user), room.pk)
            play_streak(user, "w")
            joining.join(user.pk, club.invitation.key)
            play_round(user, event)
            for host in (club, None):
                play_round(root, past := make_event(host, deals=1), seconds=60)
                move_back(past, DAY)
            do_event_jobs()
            duel = rated_duel(root, user)
            challenge(as_visitor(user), "root")
            steps.attempt(client, "next", "resign")
            streak = play_streak(root, "w")[0].game
        do_game_jobs()
        ids = {"game": game.pk, "race": room.pk, "streak": streak.pk, "duel": duel}
        ids |= {"club": club.pk, "event": event.pk}
        for path in (
            "/events/",
            "/puzzles/",
            event.get_absolute_url(),
        ):  # these do what is due
            client.get(path)
        client.post("/api/v1/me/inbox/read")
        assert {path: count_queries(client, path.format(**ids)) for path in QUERIES} == QUERIES
