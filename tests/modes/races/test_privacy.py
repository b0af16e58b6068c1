"""A race by invitation is found only through its link, for as long as that leads to play."""

import pytest

from games.dealing.practice import start_from
from games.play.loaded import Play
from modes.races import rooms
from tests.factories import as_visitor, begin_now, client_of, do, make_race, win

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("is_public", [True, False])
def test_only_an_open_race_is_listed_or_linked_while_it_runs(client, ada, ben, is_public):
    race, (done, playing) = make_race(ada, ben, is_public=is_public)
    begin_now(race)
    win(done, seconds=30)
    do(playing, "1a")
    finished = f"/games/{done.game.pk}"
    for path in (
        "/live/",
        "/players/ada/",
        "/players/ben/",
        f"{finished}/replay/",
        f"{finished}/watch/",
    ):
        page = client.get(path).text
        assert (race.pk in page) is is_public, path
        assert playing.game.pk not in page, path
    assert done.game.pk not in client.get("/players/ada/").text
    assert race.pk in client_of(ada).get(f"{finished}/replay/").text
    assert race.pk in client.get(f"/games/{playing.game.pk}/watch/").text


def test_a_finished_race_is_linked_for_strangers_unless_it_leads_to_a_rematch(client, ada, ben):
    race, plays = make_race(ada, ben)
    begin_now(race)
    for play in plays:
        do(play, "1a", "resign")
    paths = ("/players/ada/", f"/games/{plays[0].game.pk}/replay/")
    assert all(race.pk in client.get(path).text for path in paths)
    rooms.rematch(as_visitor(ada), race.pk)
    assert not any(race.pk in client.get(path).text for path in paths)
    assert all(race.pk in client_of(ben).get(path).text for path in paths)


@pytest.mark.parametrize("is_public", [True, False])
def test_a_racers_practice_on_the_deal_is_hidden_until_the_race_is_over(
    client, ada, ben, is_public
):
    race, (done, playing) = make_race(ada, ben, is_public=is_public)
    begin_now(race)
    practice = start_from(as_visitor(ada), do(done, "resign").game.pk).game
    do(Play.load(practice), "hint", "1a")

    def sight():
        listed = [practice.pk in client.get(path).text for path in ("/live/", "/players/ada/")]
        return [*listed, client.get(f"/api/v1/games/{practice.pk}/export").status_code]

    assert sight() == [False, False, 403]
    do(playing, "resign")
    assert sight() == [True, True, 200]
