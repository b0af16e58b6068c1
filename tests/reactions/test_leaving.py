"""Who may leave a reaction, and what its game's player is told."""

import pytest
from django.test import Client

from accounts import inbox, relations
from accounts.models import Notice, User
from games.models import Game
from games.reactions import REACTIONS, Reaction
from reactions import notices
from reactions.models import LeftReaction
from tests.factories import attempt, casual, client_of, make_user, program_of
from tests.modes.clubs.steps import make_club, make_event, play_round
from tests.modes.duels.steps import end, games_of, live_duel, recording_of
from tests.profiles.test_download import download
from tests.reactions.steps import (
    given_up,
    race_with_a_guest,
    react,
    refusal,
    take_back,
    told,
    turn_off,
)

STRANGER = (409, "reacting_to_stranger")


def said(phrase, game, sender="ada"):
    return f"{sender} said “{phrase}” after your game: {game.title}."


def test_a_club_mate_is_told_and_led_to_the_list(club, ada, ben, bens_win):
    assert react(ada, bens_win).json() == {"reaction": "well_done"}
    assert told(ben) == [said("Well done!", bens_win)]
    assert inbox.notices_of(ben.pk).get().url == f"/clubs/{club.pk}/#daily"


def test_one_may_react_to_a_follower_but_not_to_whomever_one_follows(ada, ben):
    relations.follow(ben, ada)
    assert refusal(react(ben, given_up(casual(ada)))) == STRANGER
    assert react(ada, given_up(casual(ben))).status_code == 200
    assert inbox.notices_of(ben.pk).get().url == "/players/ada/"


def test_a_rival_may_once_both_have_finished(ada, ben):
    duel_id = live_duel(ada, ben)
    adas, bens = end(ada, duel_id, None).game, games_of(duel_id).get(player=ben)
    assert refusal(react(ben, adas)) == (403, "duel_still_open")
    assert refusal(react(ada, bens)) == (409, "reacting_too_soon")
    end(ben, duel_id, None)
    assert react(ben, adas).status_code == 200
    assert inbox.notices_of(ada.pk).get(kind="reaction").url == f"/duels/{duel_id}/"
    assert refusal(react(make_user("cat"), adas)) == STRANGER
    assert refusal(react(ben, given_up(casual(ada)))) == STRANGER


def test_an_unread_notice_says_what_stands(ada, ben, bens_win, set_time):
    for reaction in Reaction:
        react(ada, bens_win, reaction)
        assert told(ben) == [said(reaction.label, bens_win)]
    first_at = Notice.objects.get(kind="reaction").created_at
    for _ in range(2):
        assert take_back(ada, bens_win).json() == {"reaction": None}
    assert told(ben) == []
    set_time("2030-05-01 13:00")
    react(ada, bens_win, "good_game")
    assert told(ben) == [said("Good game.", bens_win)]
    assert Notice.objects.get(kind="reaction").created_at == first_at


@pytest.mark.parametrize(("is_read", "is_pruned"), [(True, False), (True, True), (False, True)])
def test_nobody_is_told_twice(ada, ben, bens_win, set_time, is_read, is_pruned):
    react(ada, bens_win)
    if is_read:
        inbox.mark_read(ben.pk)
    if is_pruned:
        set_time("2030-09-01 12:00")
        inbox.forget_old()
    react(ada, bens_win, "thanks")
    take_back(ada, bens_win)
    react(ada, bens_win, "oops")
    assert told(ben) == ([] if is_pruned else [said("Well done!", bens_win)])
    assert inbox.unread_count(ben.pk) == 0


def test_one_sender_fills_an_inbox_only_so_far(club, ada, ben, cat, set_time, monkeypatch):
    monkeypatch.setattr(notices, "MOST_A_DAY", 2)
    *games, tomorrows = (given_up(casual(ben)) for _ in range(4))
    for game in games:
        react(ada, game)
        take_back(ada, game)
        assert react(ada, game).status_code == 200
    assert len(told(ben)) == 2
    react(cat, games[0])
    react(ada, given_up(casual(cat)))
    set_time("2030-05-02 12:00")
    react(ada, tomorrows)
    assert (len(told(ben)), len(told(cat))) == (4, 1)


def test_each_refusal_names_its_cause(club, ada, ben, cat, daily):
    game, elsewhere = given_up(casual(ben)), make_event(make_club(ben, name="Other"), deals=1)
    by_token, cats = given_up(casual(ben)), given_up(casual(cat))
    Game.objects.filter(pk=by_token.pk).update(unranked_reason="bot")
    turn_off(cat)
    replies = {
        (409, "reacting_too_soon"): react(ada, attempt(ben, daily).game),
        (409, "reacting_to_oneself"): react(ben, game),
        STRANGER: react(make_user("dan"), game),
        (409, "reacting_to_bot"): react(ada, by_token),
        (409, "not_taking_reactions"): react(ada, cats),
        (404, "no_such_game"): react(ada, play_round(ben, elsewhere).game),
        (400, "invalid_field"): react(ada, game, "you are slow"),
        (403, "not_with_token"): react(program_of(ada), game),
        (401, "sign_in_to_react"): react(Client(), game),
    }
    assert list(map(refusal, replies.values())) == list(replies)
    assert not LeftReaction.objects.exists()


def test_a_duels_bot_takes_none(ada):
    bots = games_of(recording_of(ada, None)).get(player=None)
    assert refusal(react(ada, bots)) == (409, "reacting_to_bot")


def test_those_in_one_public_event_are_no_rivals(ada, ben):
    event = make_event(None, deals=1)
    play_round(ada, event)
    assert refusal(react(ada, play_round(ben, event).game)) == STRANGER


def test_no_tie_reaches_a_hidden_game_or_tells_whether_it_is_over(ada, ben, bens_win):
    relations.follow(ben, ada)
    User.objects.filter(pk=ben.pk).update(shows_casual_games=False)
    for game in (given_up(casual(ben)), casual(ben, 2).game):
        assert refusal(react(ada, game)) == STRANGER
    assert react(ada, bens_win).status_code == 200


def test_there_is_an_allowance(ada, bens_win, fresh_allowances):
    client = client_of(ada)
    assert {take_back(client, bens_win).status_code for _ in range(REACTIONS.per_player)} == {200}
    assert refusal(react(client, bens_win)) == (429, "rate_limited")


def test_a_block_holds_both_ways_and_only_the_blocker_is_refused(ada, ben, bens_win):
    adas = given_up(casual(ada))
    react(ada, bens_win)
    react(ben, adas)
    relations.block(ben, ada)
    assert refusal(react(ben, adas)) == (409, "reacting_to_blocked")
    assert react(ada, given_up(casual(ben))).json() == {"reaction": "well_done"}
    assert told(ada) == told(ben) == []


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_notice_goes_when_its_sender_does(ada, ben, cat, bens_win, is_deleted):
    for sender in (ada, cat):
        react(sender, bens_win)
    cat.is_active = False
    cat.delete() if is_deleted else cat.save()
    assert told(ben) == [said("Well done!", bens_win)]
    assert LeftReaction.objects.count() == 2 - is_deleted
    ben.delete()
    assert not LeftReaction.objects.exists()


def test_a_guests_reactions_follow_them_into_an_account(ada, ben):
    race, guest, adas, guests = race_with_a_guest(ada)
    react(guest, adas)
    react(ada, guests, "thanks")
    assert told(ada) == [said("Well done!", adas, "Guest Sam")]
    assert inbox.notices_of(ada.pk).get().url == race.get_absolute_url()
    inbox.mark_read(ada.pk)
    guest.force_login(ben)
    react(guest, adas, "good_game")
    assert inbox.unread_count(ada.pk) == 0
    lines = download(ben)["reactions.jsonl"]
    assert [(line["game"], line["from"], line["to"], line["reaction"]) for line in lines] == [
        (adas.pk, "ben", "ada", "good_game"),
        (guests.pk, "ada", "ben", "thanks"),
    ]


def test_signing_in_leaves_one_on_a_game_and_none_on_ones_own(club, ada, ben):
    _, guest, adas, _ = race_with_a_guest(ada)
    react(guest, adas)
    react(ben, adas, "oops")
    guest.force_login(ben)
    _, guest, adas, guests = race_with_a_guest(ada)
    react(guest, adas)
    react(ada, guests)
    guest.force_login(ada)
    assert list(LeftReaction.objects.values_list("sender", "reaction")) == [(ben.pk, "oops")]
