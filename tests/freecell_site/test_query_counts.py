"""No page makes more queries when it has more rows to show."""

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
from tests.modes.tables.steps import make_table, win_quickly

PATHS = [
    "/",
    "/games/",
    "/daily/",
    "/daily/?following=1",
    "/deals/1/",
    "/leaderboards/",
    "/players/root/",
    "/players/root/?page=1",
    "/puzzles/",
    "/admin/puzzles/puzzle/",
    "/leaderboards/streaks/",
    "/streak/",
    "/streak/{streak}/",
    "/admin/win_streaks/streak/",
    "/games/{game}/",
    "/games/{game}/replay/",
    "/live/",
    "/friend/turns/",
    "/races/{race}/",
    "/admin/races/race/",
    "/tables/",
    "/tables/won/",
    "/admin/tables/table/",
    "/duels/",
    "/duels/{duel}/",
    "/clubs/",
    "/clubs/{club}/",
    "/clubs/{club}/members/",
    "/events/",
    "/events/{event}/",
    "/events/{event}/attempts/",
    "/api/v1/events/{event}",
    "/admin/clubs/club/",
    "/admin/clubs/event/",
    "/admin/clubs/attempt/",
    "/inbox/",
    "/players/",
    "/players/?q=player",
    "/players/player00/",
    "/leaderboards/ratings/",
    "/admin/duels/duel/",
    "/admin/leaderboards/rating/",
    "/api/v1/duels/{duel}",
    "/api/v1/me/inbox",
    "/import/",
    "/help/",
    "/map/",
    "/map/1-1000/",
    "/map/1-100/",
    "/learn/",
    "/learn/cells/",
    "/games/{game}/challenge/",
    "/clubs/{club}/events/new/",
    "/accounts/",
    "/accounts/tokens/",
    "/api/v1/docs",
    "/api/v1/players/root/games",
    "/api/v1/players/player00/badges",
    "/admin/accounts/token/",
    "/api/v1/leaderboards/daily/today",
    "/api/v1/leaderboards/tables/wins",
    "/admin/",
    "/admin/accounts/user/",
    "/admin/admin/logentry/",
    "/admin/games/daily/",
    "/admin/reports/case/",
    "/admin/games/game/",
    "/admin/games/result/",
]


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
    room, club = make_room(root), make_club(root)
    event = make_event(club, deals=1)
    latest = play_round(root, event, home=1).game  # so that it stays on the profile's first page
    Game.objects.filter(pk=latest.pk).update(started_at=utc("2030-05-01 12:01"))
    counts = []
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
            make_table(root, user, turns="alternate")
            win_quickly(make_table(root, user))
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
        counts.append({path: count_queries(client, path.format(**ids)) for path in PATHS})
    few, more = counts
    assert {path: (few[path], more[path]) for path in PATHS if more[path] > few[path]} == {}
