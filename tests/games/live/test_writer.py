"""Commands of many games are stored together, and one that fails takes no other with it."""

from types import NoneType

import pytest

from games.live import writer
from games.models import Game, Result
from games.play import endings, log
from games.play.loaded import Play
from games.refusals import NotStored
from tests.factories import casual, do, player_command

pytestmark = pytest.mark.django_db(transaction=True)


def seqs(*plays):
    return [len(log.read_each([play.game])[play.game.pk]) for play in plays]


def test_a_taken_seq_and_a_deleted_game_fail_alone(ada):
    first, overtaken, deleted, last = (casual(ada) for _ in range(4))
    batch = [play.prepare(player_command("1a")) for play in (first, overtaken, deleted, last)]
    do(Play.load(overtaken.game), "2a")
    Game.objects.filter(pk=deleted.game.pk).delete()

    outcomes = writer._store(batch)

    assert [type(outcome) for outcome in outcomes] == [
        NoneType,
        writer.Conflict,
        writer.Conflict,
        NoneType,
    ]
    assert seqs(first, overtaken, deleted, last) == [1, 1, 0, 1]
    assert str(log.read(overtaken.game)[0].command.move) == "2a"
    assert Game.objects.filter(has_move=True).count() == 3


def test_an_ending_whose_receiver_breaks_fails_alone_and_leaves_nothing(ada):
    moving, broken, ending = (casual(ada) for _ in range(3))

    def receiver(ending, **kwargs):
        assert ending.game != broken.game

    endings.game_ended.connect(receiver)
    try:
        words = {moving: "1a", ending: "resign", broken: "resign"}
        outcomes = writer._store(
            [play.prepare(player_command(word)) for play, word in words.items()]
        )
    finally:
        endings.game_ended.disconnect(receiver)

    assert [type(outcome) for outcome in outcomes] == [NoneType, NoneType, NotStored]
    assert seqs(moving, ending, broken) == [1, 1, 0]
    assert [result.game for result in Result.objects.all()] == [ending.game]
