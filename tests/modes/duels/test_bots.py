import random
from itertools import pairwise
from statistics import median

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.signing_in.names import validate_username
from accounts.visitors import Visitor
from games.dealing.creating import unsaved_game
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.moves import format_line
from games.models import StockedDeal
from games.play.loaded import Play
from games.solver import pool
from games.solver.workers.turns import Priority
from modes.duels.bots import LEVELS, play_out
from modes.duels.mode import DUEL
from modes.duels.models import ATTEMPT_LASTS
from tests.factories import client_of, post
from tests.modes.duels.steps import audit, end


@pytest.fixture(scope="module")
def deals():
    positions = [numbered_deal(number) for number in range(1, 21)]
    wins = pool.request_two_wins(positions, priority=Priority.DEALING).result()
    return [
        StockedDeal(
            variant="8x4",
            board=format_board(position),
            solution=format_line(short),
            roundabout_solution=format_line(long),
        )
        for position, (short, long) in zip(positions, wins, strict=True)
    ]


def played(deal, style, dice):
    now = timezone.now()
    game = unsaved_game(
        Visitor(), DUEL, deal.as_layout(), started_at=now, deadline=now + ATTEMPT_LASTS
    )
    play_out(play := Play(game), deal, style, dice)
    return play


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_each_level_plays_as_it_is_described(deals, level):
    dice = random.Random(level.key)
    plays = [played(deal, level.style, dice) for deal in deals * 4]
    wins = [play.history for play in plays if play.history.status == "won"]
    assert all(play.history.is_over and play.history.at_ms <= 900_000 for play in plays)
    assert len(wins) / len(plays) == pytest.approx(1 - level.style.failures, abs=0.12)
    usual = median(history.clock.read(history.at_ms) / 1000 for history in wins)
    assert usual == pytest.approx(level.usual_seconds, rel=0.2)
    assert median(history.undos for history in wins) > 0
    waits = [b.at_ms - a.at_ms for play in plays for a, b in pairwise(play.entries)]
    assert max(waits) > 5 * median(waits)
    with pytest.raises(ValidationError):
        validate_username(level.name)


def test_a_bot_out_of_time_ends_at_the_deadline(deals):
    history = played(deals[0], LEVELS["tortoise"].style._replace(pace=60), random.Random(1)).history
    assert (history.status, history.at_ms) == ("expired", 900_000)


def test_their_stored_games_pass_the_audit_and_are_on_no_list(ada):
    client = client_of(ada)
    for key in LEVELS:
        end(ada, post(client, "duels", {"bot": key}).json()["id"], None)
    audit()
    for path in ("/live/", "/leaderboards/", "/leaderboards/ratings/", "/api/v1/players?q=bot"):
        assert not any(level.name in client.get(path).text for level in LEVELS.values())
