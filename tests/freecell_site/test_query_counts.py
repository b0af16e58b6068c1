"""Each page makes a fixed number of queries, however many rows it shows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Follow
from games import screening
from games.models import Layout
from tests.factories import attempt, casual, client_of, do, make_daily, make_user, win

QUERIES = {
    "/": 0,
    "/daily/": 0,
    "/daily/?following=1": 0,
    "/deals/1/": 0,
    "/leaderboards/": 0,
    "/players/root/": 0,
    "/games/{game}/": 0,
    "/games/{game}/replay/": 0,
    "/import/": 0,
    "/help/": 0,
    "/accounts/": 0,
    "/api/v1/leaderboards/daily/today": 0,
    "/api/v1/leaderboards/tables/wins": 0,
    "/admin/accounts/user/": 0,
    "/admin/admin/logentry/": 0,
    "/admin/games/daily/": 0,
    "/admin/games/flag/": 0,
    "/admin/games/game/": 0,
    "/admin/games/result/": 0,
}


def count_queries(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200, path
    return len(queries)


def test_query_counts_do_not_grow(root):
    daily, client = make_daily(), client_of(root)
    Layout.objects.filter(pk=Layout.objects.numbered(1).pk).update(verdict="winnable", par=80)
    game = win(attempt(root, daily), seconds=1).game
    for batch in range(2):
        for number in range(3):
            user = make_user(f"player{batch}{number}")
            Follow.objects.create(follower=root, followed=user)
            win(attempt(user, daily), seconds=2)
            win(casual(root), seconds=3)
            do(casual(root), "1a")
        screening.screen_new_wins()
        assert {
            path: count_queries(client, path.format(game=game.pk)) for path in QUERIES
        } == QUERIES
