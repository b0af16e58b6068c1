import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.dealing.practice import start_import
from games.models import Command, Game, Result
from tests.factories import as_visitor, casual, do, win

pytestmark = pytest.mark.django_db


def test_honest_games_of_every_state_are_clean(ada, capsys):
    win(casual(ada))
    do(casual(ada), "1a", "undo", "redo", "hint", "pause", "resign")
    do(casual(ada), "1a")
    start_import(as_visitor(ada), "Foundations: C-K D-K H-K S-K")
    call_command("audit")
    assert "All 4 games agree" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (
            lambda: Result.objects.update(elapsed_ms=1),
            "elapsed_ms is recorded as 1, but replays as 60000",
        ),
        (lambda: Result.objects.all().delete(), "has no result"),
        (lambda: Game.objects.update(has_move=False), "has_move is recorded as False"),
        (lambda: Game.objects.update(last_played_at=F("started_at")), "last_played_at is recorded"),
        (lambda: Command.objects.filter(seq=5).delete(), "has a gap"),
        (lambda: Command.objects.filter(seq=2).update(move="1a"), "Command 2 is against the rules"),
        (lambda: Command.objects.filter(seq=1).update(played="1a"), "should have played '5a'"),
        (lambda: Command.objects.filter(seq=9).update(at_ms=0), "Command 9 is dated before"),
    ],
)
def test_a_game_that_was_tampered_with_is_named(ada, capsys, tamper, finding):
    game = win(casual(ada), seconds=60).game
    tamper()
    with pytest.raises(CommandError, match="1 of 1 games"):
        call_command("audit")
    report = capsys.readouterr().out
    assert report.startswith(game.pk)
    assert finding in report
