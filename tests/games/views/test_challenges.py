"""A challenge is offered only for a game that was played from its start."""

from importlib import import_module

import pytest
from django.apps import apps

from games.dealing.practice import start_from, start_import
from games.engine.boards import format_board
from games.models import Game, Result
from games.play.loaded import Play
from tests.factories import (
    admin_action,
    as_visitor,
    casual,
    do,
    make_finishable,
    player_command,
    unpack_into_rows,
    win,
)
from tests.reference import solution

pytestmark = pytest.mark.django_db


def is_offered(client, game_id):
    replay, challenge = (
        client.get(f"/games/{game_id}/{suffix}/").text for suffix in ("replay", "challenge")
    )
    found = {
        "Send this deal" in replay,
        "Race the recording" in replay,
        "Can you beat" in challenge,
    }
    assert len(found) == 1
    assert "0:00" not in challenge
    return found.pop()


def test_a_win_is_offered_from_its_replay_until_it_is_voided(client, ada, root):
    game = win(casual(ada), seconds=90).game
    assert is_offered(client, game.pk)
    admin_action(root, "games/result", "void", Result.objects.get(), reason="A bot")
    assert not is_offered(client, game.pk)


def test_an_imported_win_opens_as_a_replay_and_is_no_challenge(client):
    reply = client.post("/import/", {"text": f"#1\n{' '.join(solution(1))}", "play": ""})
    game = Game.objects.get()
    assert reply.url == f"/games/{game.pk}/replay/"
    assert not is_offered(client, game.pk)
    assert "Send this deal" not in client.get(game.get_absolute_url()).text


def test_play_from_the_last_move_opens_as_a_replay_and_is_no_challenge(client, ada):
    source = win(casual(ada), seconds=90)
    reply = client.post("/games/new/", {"from_game": source.game.pk, "move": source.history.moves})
    assert reply.url.endswith("/replay/")
    assert not is_offered(client, reply.url.split("/")[2])


@pytest.mark.parametrize(("move", "is_fair"), [(0, True), (40, False)])
def test_a_head_start_is_no_challenge_whatever_the_time(client, ada, move, is_fair):
    source = win(casual(ada), seconds=90).game
    play = Play.load(start_from(as_visitor(ada), source.pk, move).game)
    for word in solution(1)[move:]:
        play.commit(play.judge_at(player_command(word), 61_000))
    assert is_offered(client, play.game.pk) is is_fair

    Game.objects.update(given_moves=0)
    unpack_into_rows(play.game)
    import_module("games.migrations.0006_fill_given_moves").count_given_moves(apps, None)
    assert sorted(Game.objects.values_list("given_moves", flat=True)) == [0, move]


def test_a_board_that_was_as_good_as_won_is_no_challenge(client, ada):
    board = format_board(make_finishable(casual(ada)).history.position)
    game = start_import(as_visitor(ada), board).game
    do(Play.load(game), "finish")
    assert not is_offered(client, game.pk)


def test_a_game_that_was_given_up_without_a_move_is_no_challenge(client, ada):
    assert not is_offered(client, do(casual(ada), "resign").game.pk)
