import pytest
from django.test import Client

from accounts.models import User
from games.models import Result
from profiles import api
from tests.factories import attempt, begin_now, casual, do, make_daily, make_race, program_of, win
from tests.modes.duels.steps import recording_of

pytestmark = pytest.mark.django_db


def listed(client=None, **query):
    return (client or Client()).get("/api/v1/players/ada/games", query).json()


def test_pages_hold_each_game_once_while_new_ones_arrive(ada, monkeypatch, set_time):
    monkeypatch.setattr(api, "PAGE_SIZE", 2)
    for minute in "0111112":  # five share a start, across three pages
        set_time(f"2030-05-01 12:0{minute}")
        do(casual(ada), "1a")
    expected = list(ada.games.order_by("-started_at", "pk").values_list("pk", flat=True))
    pages = [listed()]
    assert listed(page=2)["entries"] == listed(after=pages[0]["next"])["entries"]
    assert (pages[0]["total"], listed(page=10**30)["entries"]) == (7, [])
    set_time("2030-05-01 13:00")
    while pages[-1]["next"]:
        do(casual(ada), "1a")
        pages.append(listed(after=pages[-1]["next"]))
    assert [entry["id"] for page in pages for entry in page["entries"]] == expected


def test_an_entry_says_how_the_game_went(ada, set_time):
    set_time("2030-05-01 12:00")
    play = win(casual(ada), seconds=90)
    do(attempt(ada, make_daily()), "1a", "resign")
    assert listed(kind="casual")["entries"] == [
        {
            "id": play.game.pk,
            "kind": "casual",
            "variant": "8x4",
            "deal": 1,
            "daily": None,
            "started_at": "2030-05-01T12:00:00Z",
            "status": "won",
            "elapsed_ms": 90_000,
            "moves": play.history.moves,
            "unranked_reason": None,
        }
    ]
    Result.objects.update(voided=True)
    (lost,) = listed(kind="daily")["entries"]
    assert (lost["status"], lost["deal"], lost["moves"]) == ("resigned", None, None)
    assert lost["unranked_reason"] == "voided"


def test_it_hides_what_the_profile_hides(ada, ben):
    def others_see():
        return {(entry["kind"], bool(entry["id"])) for entry in listed()["entries"]}

    recording_of(ada)
    race, (racing, _) = make_race(ada, ben)
    begin_now(race)
    do(racing, "1a")
    do(casual(ada), "1a")
    assert others_see() == {("race", False), ("casual", True)}
    User.objects.update(may_be_watched=False)
    assert others_see() == {("race", False), ("casual", False)}
    User.objects.update(shows_casual_games=False)
    assert (others_see(), listed()["total"]) == ({("race", False)}, 1)
    assert {entry["id"] for entry in listed(program_of(ada))["entries"]} == {
        *map(str, ada.games.all())
    }


@pytest.mark.parametrize("after", ["x", "9" * 18 + "-1", "1-1\n", "-1-1"])
def test_a_bad_cursor_is_refused(ada, after):
    assert listed(after=after)["fields"]["field"] == "after"
