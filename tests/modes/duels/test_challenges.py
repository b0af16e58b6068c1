import datetime as dt
import re

import pytest

from accounts import relations
from modes.duels import challenges, deciding
from modes.duels.models import Duel
from modes.duels.selectors import Record, head_to_head
from tests.factories import client_of, make_user, post
from tests.modes.duels.steps import (
    audit,
    begin,
    end,
    inbox_of,
    live_duel,
    rated_duel,
    rating,
    seek,
    state,
)

pytestmark = pytest.mark.django_db


def challenge(user, name):
    return post(client_of(user), "duels", {"rival": name})


def answer(user, duel_id, word):
    return post(client_of(user), f"duels/{duel_id}/{word}").json()


@pytest.fixture
def played(ada, ben):
    """Ada has challenged Ben, and has won her deal in 100 s."""
    end(ada, duel_id := challenge(ada, "BEN").json()["id"], 100)
    return duel_id


def test_it_counts_head_to_head_and_is_not_rated(ada, ben, played):
    assert inbox_of(ben) == ["ada challenged you to a duel."]
    assert (state(ada, played)["phase"], state(ben, played)["may_answer"]) == ("waiting", True)
    assert state(cy := make_user("cy"), seek(cy))["phase"] == "seeking"
    games = {answer(ben, played, "accept")["game"] for _ in range(2)}
    assert len(games - {None}) == 1
    assert answer(ben, played, "decline")["reason"] == "already_accepted"
    end(ben, played, 90)
    found = state(ben, played)
    assert (found["outcome"], found["rated"], rating(ben)) == ("won", False, (1500, 0))
    assert inbox_of(ada) == ["ben took up your challenge. They won by 10.0 seconds."]
    assert head_to_head(ben.pk) == [Record("ada", won=1)]
    audit()


def test_the_rival_may_finish_first(ada, ben):
    answer(ben, duel_id := challenge(ada, "ben").json()["id"], "accept")
    end(ben, duel_id, 50)
    assert state(ben, duel_id)["phase"] == "waiting"
    end(ada, duel_id, 40)
    assert inbox_of(ben)[0] == "Your duel with ada is over. They won by 10.0 seconds."


def test_declining(ada, ben, played):
    assert answer(ada, played, "decline")["reason"] == "not_yours_to_answer"
    assert answer(make_user("cy"), played, "decline")["code"] == "not_found"
    for _ in range(2):
        assert answer(ben, played, "decline")["unmatched"] == "declined"
    assert answer(ben, played, "accept")["reason"] == "challenge_closed"
    assert (inbox_of(ada), head_to_head(ada.pk)) == (["ben declined your challenge."], [])
    assert "ben" not in client_of(make_user("cy")).get(f"/duels/{played}/").text.split("<main")[1]


def test_a_challenge_that_is_declined_in_mid_game_closes_with_that_game(ada, ben):
    answer(ben, duel_id := challenge(ada, "ben").json()["id"], "decline")
    assert not Duel.objects.get().closed_at
    end(ada, duel_id, 40)
    assert (state(ada, duel_id)["phase"], bool(Duel.objects.get().closed_at)) == ("over", True)


def test_it_can_be_accepted_for_a_week_with_the_whole_time_to_play(
    ada, ben, set_time, time_machine
):
    set_time("2030-05-01 12:00")
    cy = make_user("cy")
    ids = [challenge(ada, name).json()["id"] for name in ("ben", "cy")]
    for duel_id in ids:
        end(ada, duel_id, 100)
    time_machine.shift(dt.timedelta(days=7))
    found = answer(ben, ids[0], "accept")
    assert found["ends_in_ms"] - found["starts_in_ms"] == 15 * 60_000
    time_machine.shift(10)
    assert answer(cy, ids[1], "accept")["reason"] == "challenge_closed"
    assert inbox_of(ada) == ["cy did not answer your challenge in time."]


def test_a_block_ends_it_and_stops_the_next(ada, ben, played):
    relations.block(ben, ada)
    assert (inbox_of(ben), inbox_of(ada)) == ([], [])
    assert answer(ben, played, "accept")["reason"] == "challenge_closed"
    for user, name in ((ada, "ben"), (ben, "ada")):
        assert challenge(user, name).json()["reason"] == "not_to_be_challenged"
    relations.unblock(ben, ada)
    assert challenge(ada, "ben").status_code == 201


def test_a_block_keeps_past_notices_and_takes_only_the_open_challenge(ada, ben):
    rated_duel(ben, ada)
    relations.follow(ada, ben)
    past = inbox_of(ben)
    challenge(ada, "ben")
    relations.block(ben, ada)
    assert (inbox_of(ben), len(past)) == (past, 2)


def test_a_block_does_not_hide_a_change_of_rating(ada, ben):
    duel_id = live_duel(ada, ben)
    end(ada, duel_id, 60)
    relations.block(ada, ben)
    end(ben, duel_id, None)
    assert ["Your rating: +111" in text for text in inbox_of(ada)] == [True]


@pytest.mark.parametrize("is_challenge", [True, False])
def test_only_the_blocker_is_no_longer_offered_a_challenge(ada, ben, is_challenge):
    if is_challenge:
        answer(ben, duel_id := challenge(ada, "ben").json()["id"], "accept")
    else:
        duel_id = live_duel(ada, ben)
    for user, rival in ((ada, ben), (ben, ada)):
        end(user, duel_id, None)
        relations.follow(user, rival)
    relations.block(ada, ben)
    for user, rival in ((ada, ben), (ben, ada)):
        duel = f"/duels/{duel_id}/"
        paths = [f"/players/?q={rival}", "/players/", f"/players/{rival}/", duel, "/friend/turns/"]
        paths += [f"{duel}result/"] * is_challenge
        pages = [client_of(user).get(path).text for path in paths]
        offer = re.compile(f'name="rival" value="{rival}"|/players/{rival}/play/')
        assert {bool(offer.search(page)) for page in pages} == {user == ben}
    relations.unfollow(ada, ben)
    assert 'name="follow"' not in client_of(ada).get("/players/ben/").text


def test_blocking_the_rival_does_not_take_back_an_attempt(ada, ben, played):
    relations.block(ada, ben)
    relations.unblock(ada, ben)
    assert challenge(ada, "ben").json()["reason"] == "already_challenged"
    assert answer(ben, played, "accept")["phase"] == "countdown"


@pytest.mark.parametrize("leaver", ["ada", "ben"])
def test_it_ends_when_either_account_is_deleted(ada, ben, played, leaver):
    gone, left = (ada, ben) if leaver == "ada" else (ben, ada)
    gone.delete()
    deciding.settle_due()
    assert Duel.objects.get().unmatched == "withdrawn"
    assert "account has been closed" in client_of(left).get(f"/duels/{played}/").text


def test_the_next_game_after_one_is_with_the_same_rival(ada, ben, played):
    assert "Play again" not in client_of(ada).get(f"/duels/{played}/").text
    answer(ben, played, "accept")
    begin(played)
    end(ben, played, 50)
    assert re.search(r'value="ben">\s*Rematch', client_of(ada).get(f"/duels/{played}/").text)


def test_whom_one_cannot_challenge(ada, ben, client, played, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_OPEN", 2)
    make_user("demo-ace"), make_user("banned", is_active=False), make_user("cy"), make_user("di")
    assert [challenge(ada, "cy").status_code for _ in range(2)] == [201, 200]
    assert {
        name: challenge(ada, name).json()["reason"]
        for name in ("ada", "ben", "demo-ace", "banned", "", "di")
    } == {
        "ada": "challenging_oneself",
        "ben": "already_challenged",
        "demo-ace": "challenging_demo",
        "banned": "no_such_player",
        "": "no_such_player",
        "di": "too_many_challenges",
    }
    assert post(client, "duels", {"rival": "ada"}).status_code == 401


def test_only_the_loser_is_offered_what_went_wrong(ada, ben):
    duel_id = live_duel(ada, ben)
    games = {user: end(user, duel_id, seconds).game for user, seconds in ((ada, 50), (ben, 60))}
    for path in (f"/duels/{duel_id}/", f"/duels/{duel_id}/result/"):
        assert "See what went wrong" not in client_of(ada).get(path).text
        assert f'?game={games[ben].pk}">See what went' in client_of(ben).get(path).text
