"""Each page makes a fixed number of queries, however many rows it shows."""

from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Follow
from duels.challenges import challenge
from games.models import Layout
from races import rooms
from tests.duels.steps import rated_duel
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
    "/": 12,
    "/games/": 7,
    "/daily/": 13,
    "/daily/?following=1": 17,
    "/deals/1/": 8,
    "/leaderboards/": 8,
    "/players/root/": 21,
    "/streak/": 9,
    "/streak/{streak}/": 7,
    "/admin/win_streaks/streak/": 5,
    "/games/{game}/": 6,
    "/games/{game}/replay/": 6,
    "/live/": 8,
    "/races/{race}/": 5,
    "/admin/races/race/": 5,
    "/duels/": 11,
    "/duels/{duel}/": 7,
    "/inbox/": 6,
    "/players/?q=player": 5,
    "/players/player00/": 18,
    "/leaderboards/ratings/": 6,
    "/admin/duels/duel/": 5,
    "/admin/leaderboards/rating/": 4,
    "/api/v1/duels/{duel}": 3,
    "/api/v1/me/inbox": 5,
    "/import/": 3,
    "/help/": 3,
    "/accounts/": 6,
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
            duel = rated_duel(root, user)
            challenge(as_visitor(user), "root")
            streak = play_streak(root, "w")[0].game
        do_follow_ups()
        ids = {"game": game.pk, "race": room.pk, "streak": streak.pk, "duel": duel}
        client.post("/api/v1/me/inbox/read")
        assert {path: count_queries(client, path.format(**ids)) for path in QUERIES} == QUERIES
