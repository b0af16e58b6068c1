"""Each role does its own job alone, and play goes on without the other two."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from games.models import PackedLog
from tests.factories import casual
from tests.faults.bots import in_mid_play, make_bots
from tests.servers import LOCAL, wait_until
from tests.sockets import GameSocket, Player

pytestmark = [pytest.mark.hosted, pytest.mark.xdist_group("roles")]  # which share their site


def get(site, path):
    return httpx.get(site.url + path, timeout=30, **LOCAL)


def test_each_role_serves_its_part_and_names_a_proxy_that_sends_it_another(roles, ada):
    game = casual(ada).game
    assert [get(site, "/healthz").status_code for site in roles.sites] == [200, 200, 200]
    assert [get(site, "/help/").status_code for site in roles.sites] == [200, 503, 503]
    assert GameSocket(roles.play, game).do("1a")["ack"] == 1
    for site in (roles.web, roles.worker):
        with pytest.raises(InvalidStatus, match="403"):
            GameSocket(site, game)
    assert "send pages to one with --role web" in roles.play.output
    assert "send /ws/ to one with --role play" in roles.web.output


def test_play_goes_on_when_the_web_process_is_killed(roles):
    with in_mid_play(bots := make_bots([roles])):
        roles.web.kill()
    assert {bot.connections for bot in bots} == {1}


def test_with_the_worker_killed_play_goes_on_and_its_work_waits(roles, ada):
    with in_mid_play(bots := make_bots([roles])):
        roles.worker.kill()
    assert {bot.connections for bot in bots} == {1}
    assert Player(roles, ada).post("games")["status"] == "playing"
    assert not PackedLog.objects.exists()

    roles.worker.start()
    wait_until(lambda: PackedLog.objects.count() == len(bots), 60)
