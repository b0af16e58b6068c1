"""Duels on two processes, through real faults: each ends, and no rating moves twice."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db.models import Count
from django.utils import timezone

from games.dealing import stock
from games.models import StockedDeal
from leaderboards.models import RatingChange
from modes.duels.models import Duel, Seek, Side
from tests.environment import REDIS
from tests.factories import make_user
from tests.modes.duels.steps import (
    audit,
    begin,
    end,
    games_of,
    live_duel,
    move_back,
    rating,
    recording_of,
    seek,
    wait_for_a_bot,
)
from tests.servers import wait_until
from tests.sockets import GameSocket, Player

pytestmark = pytest.mark.hosted


@pytest.fixture
def sites(server, second_server):
    yield [server, second_server]
    wait_until(lambda: not Seek.objects.filter(is_cancelled=False).exists(), 40)
    wait_until(lambda: not Duel.objects.filter(closed_at=None, open_until=None).exists(), 40)
    steps = RatingChange.objects.values("entrant").annotate(times=Count("pk"))
    assert {step["times"] for step in steps} <= {1}
    audit()


def at_once(work, *arguments):
    with ThreadPoolExecutor(10) as threads:
        return list(threads.map(work, *arguments))


def table(site, user, duel_id):
    begin(duel_id)
    return GameSocket(site, games_of(duel_id).get(player=user))


def read(player, duel_id):
    return player.http.get(f"duels/{duel_id}").json()


def paired(player, duel_id):
    return wait_until(lambda: (duel := read(player, duel_id))["phase"] != "seeking" and duel)


def test_ten_seek_at_once_and_ten_end_at_once(sites):
    users = [make_user(f"player{number}") for number in range(10)]
    places = [sites[number % 2] for number in range(10)]
    players = list(map(Player, places, users))
    duels = at_once(lambda player: paired(player, player.post("duels")["id"]), players)
    assert set(Counter(duel["id"] for duel in duels).values()) == {2}
    assert {duel["rival"]["kind"] for duel in duels} == {"live"}
    at_once(
        lambda socket: socket.do("resign"),
        list(map(table, places, users, (duel["id"] for duel in duels))),
    )
    assert [rating(user) for user in users] == [(1500, 1)] * 10


def test_a_crowd_takes_each_recording_once_and_a_double_click_is_one_duel(sites, ada):
    recordings = {recording_of(ada) for _ in range(3)}
    users = [make_user(f"player{number}") for number in range(5)]
    players = [Player(site, user) for user in users for site in sites]
    duels = at_once(lambda player: paired(player, player.post("duels")["id"]), players)
    assert [duel["id"] for duel in duels[::2]] == [duel["id"] for duel in duels[1::2]]
    assert sorted(duel["id"] for duel in duels[::2] if duel["id"] in recordings) == sorted(
        recordings
    )
    assert Side.objects.filter(player__in=users).count() == 5
    tables = [table(sites[at % 2], user, duels[2 * at]["id"]) for at, user in enumerate(users)]
    at_once(lambda socket: socket.do("resign"), tables)
    assert rating(ada)[1] == 3


def test_no_stocked_deal_is_dealt_twice(sites):
    stock.restock.function(str(stock.QUICK), depth=100)()
    stock.restock.function(str(stock.QUICK), depth=100)()
    stocked = set(StockedDeal.objects.values_list("board", flat=True))
    guests = [Player(sites[number % 2]) for number in range(10)]
    duels = at_once(lambda guest: guest.post("duels")["id"], guests)
    boards = {games_of(duel_id).first().layout.board for duel_id in duels}
    assert (len(boards), bool(boards & stocked)) == (10, True)
    for duel_id in duels:
        move_back(duel_id, minutes=16)


def test_a_restart_while_seeking_racing_and_waiting(sites, ada, ben):
    server, doomed = sites
    cy, di, eve = map(make_user, ("cy", "di", "eve"))
    racing, waiting = live_duel(ada, ben), live_duel(cy, di)
    table(doomed, ada, racing).do("1a")
    table(doomed, cy, waiting).do("resign")
    seeker = Player(doomed, eve)
    seeking = seeker.post("duels")["id"]
    seeker.listen(f"duels/{seeking}").receive()
    for site in sites:
        site.kill()
    at_once(lambda process: process.start(), sites)

    found = paired(Player(server, eve), seeking)
    assert found["unmatched"] == "cancelled" or found["rival"]["kind"] == "bot"
    assert table(doomed, ada, racing).state["seq"] == 1
    for user, duel_id in [(ada, racing), (ben, racing), (di, waiting)]:
        table(server, user, duel_id).do("resign")
    assert [rating(user)[1] for user in (ada, ben, cy, di)] == [1] * 4


def test_with_redis_down_players_on_two_processes_are_paired_and_told(
    sites, pytestconfig, ada, ben
):
    redis = pytestconfig.stash[REDIS]
    # The newer process is asked first, since a bot would step in while it looked for a deal.
    first, second = Player(sites[1], ada), Player(sites[0], ben)
    inbox = first.listen("inbox")
    redis.stop()
    try:
        duel_id = first.post("duels")["id"]
        assert second.post("duels")["id"] == duel_id
        socket = first.listen(f"duels/{duel_id}")
        table(first.site, ada, duel_id).do("resign")
        socket.receive_until(lambda message: message["phase"] == "waiting")
        table(second.site, ben, duel_id).do("resign")
        assert (
            socket.receive_until(lambda message: message["phase"] == "over")["outcome"] == "drawn"
        )
        inbox.receive_until(lambda message: message["unread"] == 1)
    finally:
        redis.start()


def test_rivals_who_are_deleted_banned_or_absent_and_a_recording_that_expires(sites):
    """Nobody asks about these duels, so it is the two processes' workers that end them."""
    stayers = [make_user(f"stayer{number}") for number in range(3)]
    deleted, banned, absent = map(make_user, ("deleted", "banned", "absent"))
    duels = list(map(live_duel, stayers, (deleted, banned, absent)))
    for user, duel_id in zip(stayers, duels, strict=True):
        end(user, duel_id, 60)
    end(stayers[0], expiring := wait_for_a_bot(seek(stayers[0])), 60)

    move_back(duels[2], minutes=15)
    Duel.objects.filter(pk=expiring).update(open_until=timezone.now())
    deleted.delete()
    banned.is_active = False
    banned.save()
    wait_until(lambda: not Duel.objects.filter(closed_at=None).exists(), 40)
    assert {side.outcome for side in Side.objects.filter(duel__in=duels, player__in=stayers)} == {
        "won"
    }
    assert [rating(user) for user in stayers] == [(1500, 0), (1500, 0), (1611, 1)]
    assert Duel.objects.get(pk=expiring).unmatched == "expired"
