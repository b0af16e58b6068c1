"""What members see and when, and that others see nothing."""

import re

import pytest
from django.test import Client

from games.models import Game
from modes.clubs.models import Attempt
from tests.factories import (
    attempt,
    casual,
    client_of,
    make_daily,
    make_user,
    play_streak,
    post,
    win,
)
from tests.modes.clubs.steps import act, begin, do_event_jobs, make_event, play_round
from tests.modes.duels.steps import rated_duel

pytestmark = pytest.mark.usefixtures("wednesday")


def test_a_replay_opens_round_by_round_and_to_all_members_at_the_close(
    club, ada, ben, cat, set_time
):
    event = make_event(club, deals=2)
    games = [play_round(ada, event, number, seconds=60).game.pk for number in (1, 2)]

    def seen_by(user):
        client = client_of(user)
        page = client.get(event.get_absolute_url()).text
        statuses = [client.get(f"/api/v1/games/{pk}").status_code for pk in games]
        assert [pk in page for pk in games] == [status == 200 for status in statuses]
        return statuses

    assert seen_by(ben) == [403, 403]
    play = begin(ben, event, 2)
    assert seen_by(ben) == [403, 403]
    win(play)
    assert seen_by(ben) == [403, 200]
    set_time("2030-05-02 12:00")
    assert seen_by(cat) == [200, 200]


def test_a_challenge_on_an_open_round_leads_to_its_event(ada):
    game = play_round(ada, event := make_event(None), seconds=60).game
    for page in ("challenge", "replay"):
        assert (
            f'href="{event.get_absolute_url()}"' in Client().get(f"/games/{game.pk}/{page}/").text
        )


def test_a_rounds_deal_cannot_be_imported_until_the_close(club, set_time):
    board = make_event(club).rounds.first().contest.layout.board
    assert post(Client(), "games", {"text": board}).json()["code"] == "spoiler"
    set_time("2030-05-02 12:00")
    assert post(Client(), "games", {"text": board}).status_code == 201


def test_trophies_and_games_of_a_club_show_only_to_those_in_it(club, ada, ben, cat, set_time):
    game = play_round(ada, make_event(club, name="Private cup"), seconds=60).game
    practice = post(client_of(ada), "games", {"from_game": game.pk, "move": 3}).json()["id"]
    play_round(ada, make_event(None, name="Public cup"), seconds=60)
    set_time("2030-05-02 12:00")
    do_event_jobs()
    act(cat, club, "leave")
    assert "Private cup" in client_of(ben).get("/players/ada/").text
    for client in (Client(), client_of(cat), client_of(make_user("dan"))):
        assert "Public cup" in client.get("/players/ada/").text
        for path in ("/players/ada/", "/events/", "/clubs/", "/live/", "/api/v1/events"):
            page = client.get(path).text
            assert not [
                secret for secret in ("Private cup", "Smiths", game.pk, practice) if secret in page
            ]
        assert post(client, "games", {"ghost": game.pk}).status_code == 404
        assert client.get(f"/games/{practice}/replay/").status_code == 404


def test_a_member_who_leaves_keeps_their_own_game_and_gets_no_other_round(club, ben):
    event = make_event(club)
    game = begin(ben, event).game
    act(ben, club, "leave")
    assert "no longer in this event" in client_of(ben).get(game.get_absolute_url()).text
    assert post(client_of(ben), "games", {"event": event.pk, "round": 2}).status_code == 404
    assert Game.objects.count() == 1


def test_a_history_links_to_an_event_only_while_it_would_open(club, ben):
    events = [make_event(club), make_event(None)]
    for event in events:
        play_round(ben, event, seconds=60)

    def linked():
        page = client_of(ben).get("/players/ben/").text
        return [event.get_absolute_url() in page for event in events]

    assert linked() == [True, True]
    act(ben, club, "leave")
    assert linked() == [False, True]


def test_someone_who_has_left_is_told_of_a_void_but_not_of_the_event(club, ada, ben):
    play_round(ben, event := make_event(club), seconds=60)
    assert "ben is no longer in the club" in act(ada, club, "remove", player=ben.pk)
    for action, done in [("void", "voided"), ("restore", "restored")]:
        act(ada, event, action, attempt=Attempt.objects.get().pk, reason="Helped")
        notice = ben.notices.get(kind="event_voided")
        assert notice.text == f"A round of yours, in a club that you were in, was {done}."
        assert client_of(ben).get(notice.path).status_code == 200


def test_a_guest_is_asked_to_sign_in_only_for_a_public_event(club):
    public, private = make_event(None), make_event(club)
    assert post(Client(), "games", {"event": public.pk, "round": 1}).status_code == 401
    assert post(Client(), "games", {"event": private.pk, "round": 1}).status_code == 404
    for event_id in (private.pk, "a" * 12):
        page = Client().get(f"/events/{event_id}/")
        assert (page.status_code, 'class="button primary" href="/accounts/login/' in page.text) == (
            404,
            True,
        )


def test_every_leaderboard_can_be_narrowed_to_a_club(club, ada, ben, monkeypatch):
    monkeypatch.setattr("leaderboards.ratings.showing.PROVISIONAL_GAMES", 1)
    dan, daily = make_user("dan"), make_daily()
    rated_duel(dan, ben)
    for seconds, user in enumerate((dan, ben), 60):
        win(attempt(user, daily), seconds)
        win(casual(user), seconds)
        play_streak(user, "w")
    for board in ("daily/today", "deals/1", "tables/wins", "ratings", "streaks/8x4"):
        path = f"/api/v1/leaderboards/{board}?club={club.pk}"
        entries = client_of(ada).get(path).json()["entries"]
        assert [(entry["rank"], entry["username"]) for entry in entries] == [(1, "ben")], board
        assert {viewer.get(path).status_code for viewer in (Client(), client_of(dan))} == {404}
    site_wide = ("/leaderboards/", "/leaderboards/ratings/", "/leaderboards/streaks/")
    for page in ("/daily/", "/deals/1/", *site_wide):
        everyone, ours = (client_of(ada).get(page, query).text for query in ({}, {"club": club.pk}))
        assert re.search(f'[?]club={club.pk}(#ranks)?">The Smiths<', everyone)
        assert ("/players/dan/" in everyone, "/players/ben/" in ours) == (True, True)
        assert "/players/dan/" not in ours, page
        assert client_of(dan).get(page, {"club": club.pk}).status_code == 404
    assert "/players/dan/" not in client_of(ada).get(club.get_absolute_url()).text
