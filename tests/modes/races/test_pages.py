"""What a race's pages say is so."""

import re

import pytest

from accounts.models import User
from modes.races import rooms
from modes.races.models import Race
from tests.factories import (
    as_visitor,
    begin_now,
    client_of,
    do,
    make_finishable,
    make_race,
    make_room,
    make_user,
    win,
)


@pytest.fixture
def cy(db):
    return make_user("cy")


@pytest.fixture
def under_way(ada, ben, cy):
    """Ada and Ben have finished, and Cy is playing."""
    race, plays = make_race(ada, ben, cy)
    begin_now(race)
    win(plays[0], seconds=30.01, detours=1)
    win(plays[1], seconds=30.09)
    return race, plays


def page_of(user, race):
    return client_of(user).get(race.get_absolute_url()).text


def test_times_that_differ_by_under_a_tenth_are_shown_to_differ(under_way, ada):
    page = page_of(ada, under_way[0])
    assert 0 < page.index("0:30.010") < page.index("0:30.090")


def test_a_place_may_change_while_a_rival_has_a_better_time_unclaimed(client, ada, ben):
    race, (winner, rival) = make_race(ada, ben)
    begin_now(race)

    def may_change():
        return client.get(f"/api/v1/races/{race.pk}").json()["seats"][0]["place_may_change"]

    win(winner, seconds=600)
    assert not may_change()
    make_finishable(rival)
    assert may_change()
    do(rival, "finish")
    assert not may_change()


def test_the_rematch_room_says_who_is_still_racing_and_who_has_not_come(under_way, ada):
    race, plays = under_way
    rematch = Race(rooms.rematch(as_visitor(ada), race.pk))
    page = page_of(ada, rematch)
    assert [page.count(tag) for tag in ("still racing", "not here yet", ">away<")] == [
        1,
        1,
        0,
    ]
    do(plays[2], "resign")
    assert page_of(ada, rematch).count("not here yet") == 2


def test_a_rematch_is_offered_only_while_somebody_wants_it_and_it_can_be_joined(
    under_way, ada, ben, cy
):
    race, plays = under_way
    do(plays[2], "resign")
    rematch = rooms.rematch(as_visitor(ada), race.pk)
    assert "ada wants a rematch" in page_of(cy, race)
    rooms.leave(as_visitor(ada), rematch)
    assert "a rematch" not in page_of(cy, race)

    for user in (ada, ben):
        rooms.rematch(as_visitor(user), race.pk)
    rooms.start_now(as_visitor(ada), rematch)
    assert "The rematch started without you" in page_of(cy, race)
    assert "The rematch has started" in page_of(ben, race)
    late = client_of(cy).post(f"/races/{race.pk}/act/", {"action": "rematch"}, follow=True)
    assert (late.status_code, late.request["PATH_INFO"]) == (200, f"/races/{rematch}/")
    assert "started without you" in late.text


def test_a_refusal_in_a_room_leads_back_to_it(client, under_way):
    race, _ = under_way
    page = client.post(f"/races/{race.pk}/act/", {"action": "join"})
    assert f'href="{race.get_absolute_url()}">Go to the room' in page.text


def test_a_rivals_game_is_explained_by_ones_own_and_not_by_the_daily(under_way, cy):
    _, plays = under_way
    for part in ("replay", "watch", "challenge"):
        page = client_of(cy).get(f"/games/{plays[0].game.pk}/{part}/").text
        assert f'href="/games/{plays[2].game.pk}/">Back to your game' in page, part
        assert "today's deal" not in page.lower()


def test_a_friend_is_offered_nothing_that_would_be_refused(client, under_way, ada):
    _, plays = under_way
    path = f"/games/{plays[0].game.pk}"

    def offers():
        challenge, replay = (client.get(f"{path}/{part}/").text for part in ("challenge", "replay"))
        return [
            "Race the recording" in challenge,
            *(
                label in replay
                for label in ("Play from here", "Race the recording", "Review this game")
            ),
            "Send this deal" in client_of(ada).get(f"{path}/replay/").text,
        ]

    assert offers() == [False] * 5
    assert "when they have finished" in client.get(f"{path}/challenge/").text
    do(plays[2], "resign")
    assert offers() == [True] * 5
    assert client.post("/games/new/", {"ghost": plays[0].game.pk}).status_code == 302


def test_a_banned_racer_is_neither_named_nor_linked_to(client, under_way, ada):
    race, plays = under_way
    User.objects.filter(pk=ada.pk).update(is_active=False)
    for path in (race.get_absolute_url(), f"/games/{plays[0].game.pk}/replay/"):
        page = client.get(path).text
        assert "A banned player" in page
        assert not re.search(r"\bada\b", page)


def test_a_finished_room_tells_each_racer_their_place(under_way, ben, cy):
    race, plays = under_way
    assert "You came" not in page_of(ben, race)
    do(plays[2], "resign")
    assert "You came <strong>2nd</strong> of 3" in page_of(ben, race)
    assert "You came <strong>3rd</strong> of 3" in page_of(cy, race)
    assert "You came" not in page_of(make_user("onlooker"), race)


@pytest.mark.parametrize(("site", "warns"), [("http://127.0.0.1", True), ("https://a.test", False)])
def test_a_room_says_when_its_link_works_on_no_other_device(ada, settings, site, warns):
    settings.FREECELL_URL = site
    assert ("only on this computer" in page_of(ada, make_room(ada))) is warns


def test_the_standings_come_before_the_boards_of_those_still_playing(under_way, ada):
    race, plays = under_way
    page = page_of(ada, race)
    assert re.findall(r'data-game="(\w+)"', page) == [plays[2].game.pk]
    assert page.index('id="seats"') < page.index("data-game=")


def test_the_countdown_shows_before_any_script_has_run(set_time, ada, ben):
    set_time("2030-05-01 12:00")
    assert 'id="race-clock">0:05<' in page_of(ada, make_race(ada, ben)[0])


def test_removing_a_player_asks_first(ada, ben):
    page = page_of(ada, make_room(ada, ben))
    assert re.search(r'<details.*ben will get no seat.*value="remove".*</details>', page, re.S)


def test_with_no_finisher_all_are_placed_by_cards_home(ada, ben, cy):
    race, plays = make_race(ada, ben, cy)
    begin_now(race)
    for play in (plays[0], make_finishable(plays[1]), plays[2]):
        do(play, "resign")
    page = client_of(ada).get(race.get_absolute_url())
    assert [step[:2] for step in page.context["podium"]] == [(1, "ben"), (2, "ada"), (2, "cy")]
    assert "You came joint <strong>2nd</strong> of 3." in page.text
    assert [seat["final_place"] for seat in page.context["state"]["seats"]] == [2, 1, 2]
