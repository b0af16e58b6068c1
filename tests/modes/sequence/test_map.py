"""The map of the numbered deals, and its forms."""

import re

import pytest
from django.utils.html import strip_tags

from games.engine.deals import LAST_DEAL
from games.play.endings import set_voided
from modes.sequence.models import Place
from tests.factories import casual, client_of, do, win
from tests.modes.sequence.steps import add_wins, put, sequence, start

pytestmark = pytest.mark.django_db


def blocks(client, path):
    found = re.findall(r'(?s)<li><a href="/map/.*?</a>', client.get(path).text)
    return [" ".join(strip_tags(block).split()) for block in found]


def states(client, path):
    return dict(re.findall(r'aria-label="Deal ([\d,]+), (\w+)', client.get(path).text))


def test_each_deal_is_won_tried_or_untouched_for_its_own_player(ada, ben):
    client = client_of(ada)
    win(casual(ada, 1))
    do(casual(ada, 1), "resign")
    do(casual(ada, 2), "resign")
    do(casual(ada, 3), "1a")
    set_voided(win(casual(ada, 4)).game.result, voided=True, reason="A solver")
    casual(ada, 5)
    do(casual(ada, 6, "8x2"), "1a")
    win(start(client, text="Game 7"))
    win(casual(ben, 8))
    shown = states(client, "/map/1-100/")
    assert list(shown.values()) == ["won", "tried", "tried", "tried", *["untouched"] * 96]
    assert re.findall(r'href="/deals/(\d+)/"[^>]*aria-current', client.get("/map/1-100/").text) == [
        "2"
    ]
    assert blocks(client, "/map/1-1000/")[0] == "1 to 100 1 won 3 tried You are here"


def test_a_guest_has_a_map_and_a_stranger_an_empty_one(client):
    assert set(states(client, "/map/1-100/").values()) == {"untouched"}
    assert "Start with deal 1" in client.get("/map/").text
    assert not client.session.keys()
    win(start(client))
    do(start(client), "1a")
    assert list(states(client, "/map/1-100/").values())[:3] == ["won", "tried", "untouched"]
    assert blocks(client, "/map/")[0] == "1 to 1,000 1 won You are here"


def test_the_levels_agree_at_their_edges(ada):
    add_wins(ada, [*range(11901, 11982), *range(11983, 12002), 11000, 871_204])
    add_wins(ada, [12000])
    put(client := client_of(ada), 12002)
    sheet = blocks(client, "/map/")
    assert (len(sheet), sequence(client)) == (32, (12002, 102))
    assert sheet[9:13] == [
        "9,001 to 10,000 None won",
        "10,001 to 11,000 1 won",
        "11,001 to 12,000 99 won",
        "12,001 to 13,000 1 won You are here",
    ]
    assert "You have won 102 deals." in client.get("/map/").text
    assert blocks(client, "/map/11001-12000/")[-1] == "11,901 to 12,000 All won"
    assert states(client, "/map/11901-12000/")["11,982"] == "unwinnable"


@pytest.mark.parametrize(("place", "count"), [(32_001, 32), (871_204, 32), (LAST_DEAL, 15)])
def test_the_map_opens_where_the_player_is_and_leads_down_to_their_deal(client, place, count):
    put(client, place)
    path = "/map/"
    assert len(blocks(client, path)) == count
    for _ in range(3):
        path = re.search('<li><a href="([^"]+)"[^>]*aria-current', client.get(path).text)[1]
    assert path == f"/deals/{place}/"


@pytest.mark.parametrize("part", ["2-101", "1-200", "0-99", "1", "x", f"{'9' * 5000}-1"], ids=len)
def test_there_are_no_other_parts(client, part):
    reply = client.get(f"/map/{part}/")
    assert (reply.status_code, "no such part" in reply.text) == (404, True)


@pytest.mark.parametrize("typed", ["14,213", "#14213", " 14213 "])
def test_a_place_is_read_as_people_type_it(client, typed):
    assert client.post("/map/", {"next": typed}).url == "/map/14201-14300/"
    assert sequence(client) == (14213, 0)


@pytest.mark.parametrize("typed", ["0", "8589934592", "twelve", ""])
def test_a_bad_place_is_shown_again_with_its_cause(client, typed):
    reply = client.post("/map/1-100/", {"next": typed})
    assert (reply.status_code, Place.objects.exists()) == (400, False)
    assert "Deal numbers run from 1 to 8,589,934,591." in reply.text
    assert f'name="next" value="{typed}"' in reply.text


def test_two_taps_on_skip_skip_one_deal(client):
    put(client, 100)
    to = re.search(r'name="skip_to" value="(\d+)"', client.get("/map/").text)[1]
    assert {client.post("/map/", {"skip_to": to}).url for _ in range(2)} == {"/map/101-200/"}
    assert sequence(client) == (101, 0)
