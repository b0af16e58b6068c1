"""Each page makes a fixed number of queries, however many rows it shows."""

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Follow
from games.models import Layout
from races import rooms
from tests.factories import (
    as_visitor,
    attempt,
    casual,
    client_of,
    do,
    do_follow_ups,
    make_daily,
    make_race,
    make_room,
    make_user,
    play_streak,
    win,
)

QUERIES = {
    "/": 10,
    "/games/": 6,
    "/daily/": 12,
    "/daily/?following=1": 16,
    "/deals/1/": 7,
    "/leaderboards/": 7,
    "/players/root/": 15,
    "/streak/": 8,
    "/streak/{streak}/": 6,
    "/admin/win_streaks/streak/": 5,
    "/games/{game}/": 6,
    "/games/{game}/replay/": 6,
    "/live/": 7,
    "/races/{race}/": 4,
    "/admin/races/race/": 5,
    "/import/": 2,
    "/help/": 2,
    "/accounts/": 4,
    "/api/v1/leaderboards/daily/today": 5,
    "/api/v1/leaderboards/tables/wins": 4,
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
    return len(queries)


def test_query_counts_do_not_grow(root, set_time):
    set_time("2030-05-01 12:00")
    daily, client = make_daily(), client_of(root)
    Layout.objects.filter(pk=Layout.objects.numbered(1).pk).update(verdict="winnable", par=80)
    game = win(attempt(root, daily), seconds=1).game
    room = make_room(root)
    for batch in range(2):
        for number in range(3):
            user = make_user(f"player{batch}{number}")
            Follow.objects.create(follower=root, followed=user)
            win(attempt(user, daily), seconds=2)
            win(casual(root), seconds=3)
            do(casual(root), "1a")
            do(casual(user), "1a")
            do(make_race(root, user, is_public=True)[1][0], "1a")
            rooms.join(as_visitor(user), room.pk)
            play_streak(user, "w")
            streak = play_streak(root, "w")[0].game
        do_follow_ups()
        assert {
            path: count_queries(client, path.format(game=game.pk, race=room.pk, streak=streak.pk))
            for path in QUERIES
        } == QUERIES
