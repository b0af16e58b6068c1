"""What the pages show of reactions, and offer."""

from django.test import Client

from accounts import relations
from games.models import Result
from reactions import showing
from tests.factories import attempt, client_of, make_user, win
from tests.freecell_site.test_query_counts import count_queries
from tests.modes.clubs.steps import make_club
from tests.modes.duels.steps import end, games_of, live_duel, recording_of
from tests.profiles.test_download import download
from tests.reactions.steps import race_with_a_guest, react, shown, take_back, turn_off

AFTER_A_WIN = "Well done! More Good game. Thank you."
AFTER_A_LOSS = "Good game. More Well done! Thank you."
SAID = "Well done! You Change Good game. Thank you. Take it back"


def test_a_clubs_list_offers_a_phrase_and_shows_who_said_what(club, ada, ben, cat, bens_win, daily):
    page = club.get_absolute_url()
    assert (shown(ada, page, bens_win), shown(ben, page, bens_win)) == (AFTER_A_WIN, "")
    react(ada, bens_win)
    react(cat, bens_win)
    assert shown(ada, page, bens_win) == f"{SAID} Well done! cat"
    assert shown(ben, page, bens_win) == "Well done! ada, cat"
    take_back(cat, bens_win)
    assert shown(cat, page, bens_win) == f"{AFTER_A_WIN} Well done! ada"

    relaxed = win(attempt(ada, daily, relaxed=True)).game
    assert shown(ben, page, relaxed) == "Well done! Thank you. More Good game."
    Result.objects.filter(pk=relaxed.pk).update(voided=True)
    assert relaxed.pk not in client_of(ben).get(page).text


def test_only_the_games_player_sees_what_another_club_said(club, ada, ben, bens_win):
    make_club(ben, dan := make_user("dan"), name="Other")
    react(dan, bens_win)
    assert shown(ada, club.get_absolute_url(), bens_win) == AFTER_A_WIN
    assert shown(ben, club.get_absolute_url(), bens_win) == "Well done! dan"


def test_a_crowd_is_counted_and_costs_no_query(club, ada, ben, cat, bens_win, daily, monkeypatch):
    monkeypatch.setattr(showing, "MOST_NAMED", 1)
    page, client = club.get_absolute_url(), client_of(ben)
    few = count_queries(client, page)
    for mate in (ada, cat):
        react(ben, win(attempt(mate, daily, relaxed=mate == cat), seconds=300).game)
        react(mate, bens_win)
    assert count_queries(client, page) == few
    assert shown(ben, page, bens_win) == "Well done! ada +1"


def test_a_block_hides_them_and_the_blocked_player_cannot_tell(
    club, ada, ben, cat, bens_win, daily
):
    page, adas = club.get_absolute_url(), win(attempt(ada, daily), seconds=300).game
    for sender, game in ((ada, bens_win), (ben, adas)):
        react(sender, game)
    relations.block(ben, ada)
    assert (shown(ada, page, bens_win), shown(ada, page, adas)) == (SAID, "")
    assert (shown(ben, page, bens_win), shown(ben, page, adas)) == ("", None)
    assert shown(cat, page, bens_win) == shown(cat, page, adas) == AFTER_A_WIN
    assert [line["from"] for line in download(ben)["reactions.jsonl"]] == ["ben"]


def test_they_are_hidden_from_a_third_player_who_blocks_and_after_a_ban(
    club, ada, ben, cat, bens_win
):
    page = club.get_absolute_url()
    react(cat, bens_win)
    relations.block(ada, cat)
    assert shown(ada, page, bens_win) == AFTER_A_WIN
    cat.is_active = False
    cat.save()
    assert shown(ben, page, bens_win) == ""


def test_turning_them_off_ends_them_both_ways(club, ada, ben, bens_win, daily):
    page, adas = club.get_absolute_url(), win(attempt(ada, daily), seconds=300).game
    react(ada, bens_win)
    turn_off(ben)
    assert {shown(ada, page, bens_win), shown(ben, page, bens_win), shown(ben, page, adas)} == {
        None
    }


def test_a_duel_has_them_once_ones_own_game_is_over(ada, ben):
    duel_id = live_duel(ada, ben)
    adas, bens = end(ada, duel_id, 60).game, games_of(duel_id).get(player=ben)
    assert adas.pk not in client_of(ben).get(f"/games/{bens.pk}/reactions/").text
    assert shown(ada, f"/games/{adas.pk}/reactions/", bens) is None
    end(ben, duel_id, 90)
    for path in (f"/duels/{duel_id}/", "/games/{}/reactions/"):
        assert shown(ben, path.format(bens.pk), adas) == f"To ada {AFTER_A_WIN}"
        assert shown(ada, path.format(adas.pk), bens) == f"To ben {AFTER_A_LOSS}"
        assert shown(make_user("cat"), path.format(adas.pk), bens) is None


def test_a_duel_with_a_bot_has_none(ada):
    duel_id = recording_of(ada, None)
    for path in (f"/duels/{duel_id}/", games_of(duel_id).get(player=ada).get_absolute_url()):
        assert "rival-reactions" not in client_of(ada).get(path).text


def test_a_guest_in_a_room_sends_and_receives_and_an_onlooker_sees_none(ada):
    race, guest, adas, guests = race_with_a_guest(ada)
    page = race.get_absolute_url()
    assert shown(guest, page, adas) == AFTER_A_LOSS
    react(guest, adas, "good_game")
    react(ada, guests, "thanks")
    assert shown(ada, page, adas) == "Good game. Guest Sam"
    assert shown(guest, page, guests) == "Thank you. ada"
    assert shown(Client(), page, adas) is None
