"""The message that a daily's winner can send."""

import re
from html import unescape

import pytest

from accounts.notifications.choices import change_preferences
from games import limits
from games.models import Game
from leaderboards.sharing import Square
from tests.factories import DAILY_DEAL, attempt, client_of, do, make_daily, win
from tests.reference import solution

LETTERS = {Square.SKY: ".", Square.GROUND: "#", Square.UNDO: "u", Square.HINT: "h", Square.WIN: "*"}


@pytest.fixture
def daily(db, set_time):
    set_time("2030-05-01 12:00")
    return make_daily()


def shared(user, play):
    return client_of(user).get(f"/api/v1/games/{play.game.pk}/standing").json()["daily"]["share"]


def in_letters(text):
    for square, letter in LETTERS.items():
        text = text.replace(square, letter)
    return text.splitlines()


def test_the_picture_rises_with_the_cards_home_and_marks_undos_and_hints(ada, daily):
    play, line = attempt(ada, daily, relaxed=True), solution(DAILY_DEAL)
    do(play, "hint", *line[:2], "undo", "redo", *line[2:40], "pause", "resume", "hint", *line[40:])
    assert in_letters(shared(ada, play)) == [
        "FreeCell daily, 1 May 2030",
        "I won, at my own pace.",
        "......*",  # by the end of each seventh, 2, 6, 6, 7, 10, 11 and then all cards are home
        "....###",
        "h######",
        "u##h###",
    ]


def test_the_page_sends_the_same_later_and_reads_none_of_it_aloud(ada, daily, set_time):
    play = win(attempt(ada, daily), seconds=95)
    set_time("2030-06-20 12:00")
    page = client_of(ada).get(daily.get_absolute_url()).text
    button = re.search('data-share="([^"]*)"', page)
    assert unescape(button[1]) == shared(ada, play)
    assert Square.GROUND in button[1]
    assert Square.GROUND not in page.replace(button[0], "")


@pytest.mark.parametrize(
    ("hidden", "words"),
    [
        ([], "I won in 1:35.0 and {} moves, level with par.|#1 of 1 by time · #1 of 1 by moves"),
        (["hide_clock"], "I won in {} moves, level with par.|#1 of 1 by moves"),
        (["hide_scores"], "I won in 1:35.0.|#1 of 1 by time"),
        (["hide_clock", "hide_scores"], "I won."),
    ],
)
def test_it_leaves_out_what_the_player_hides(ada, daily, hidden, words):
    change_preferences(ada.pk, dict.fromkeys(hidden, True))
    play = win(attempt(ada, daily), seconds=95)
    assert "|".join(shared(ada, play).splitlines()[1:-4]) == words.format(play.history.moves)


def test_a_long_log_is_paid_for_once_and_without_it_the_words_remain(
    ada, ben, daily, fresh_allowances
):
    hers, his = (win(attempt(user, daily)) for user in (ada, ben))
    most = limits.OWN_LOG_COMMANDS.per_player
    Game.objects.filter(player=ada).update(log_length=most)
    Game.objects.filter(player=ben).update(log_length=most + 1)
    assert [Square.WIN in shared(ada, hers) for _ in range(2)] == [True, True]
    assert shared(ben, his).endswith("by moves")
