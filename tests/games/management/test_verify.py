import json

import pytest
from django.core.management import CommandError, call_command

from tests.reference import DATA


def verify(capsys, name, *flags):
    call_command("verify", str(DATA / "imports" / name), *flags)
    return capsys.readouterr().out


def test_json_describes_the_final_position(capsys):
    result = json.loads(verify(capsys, "catalogue.txt", "--json"))
    assert (result["dialect"], result["won"]) == ("catalogue", True)
    assert result["foundations"] == {"C": 13, "D": 13, "H": 13, "S": 13}
    assert set(result) == {"deal", "dialect", "moves", "won", "columns", "cells", "foundations"}


def test_an_unfinished_game_is_shown_as_a_board(capsys):
    assert "Freecells: 3S 5C 4D KD" in verify(capsys, "mid-game.txt")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["error-illegal-move.txt"], r"\(5a\) is illegal"),
        (["catalogue.txt", "--dialect=explicit"], "is illegal"),
        (["absent.txt"], "no such file"),
    ],
)
def test_a_file_that_does_not_verify_fails_with_the_cause(capsys, arguments, cause):
    with pytest.raises(CommandError, match=cause) as failure:
        verify(capsys, *arguments)
    assert failure.value.returncode == 1
