"""An import is no way to bring the solver to the deal of an open contest."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise
from uuid import uuid4

import pytest

from games.access import solver_use
from games.contests import entrants
from games.engine.boards import format_board
from games.engine.cards import Card
from games.engine.deals import numbered_deal
from games.engine.likeness import Likeness
from games.engine.moves import parse_line
from games.engine.rules import play_line, positions_along
from games.models import Game, Layout
from tests.factories import DAILY_DEAL, do, known_layout, make_daily, make_race, post, utc
from tests.reference import solution

DEAL = numbered_deal(DAILY_DEAL)


@pytest.fixture(autouse=True)
def noon(db, set_time):
    set_time("2030-05-01 12:00")


def with_columns(columns):
    return replace(DEAL, columns=tuple(columns))


def sharing(pairs):
    """Turning a column over parts every pair in it. The first keeps 6, and the second the rest."""
    first, second, *others = DEAL.columns
    kept = pairs - 6 + 1
    return with_columns(
        [first, second[:kept] + second[kept:][::-1], *(other[::-1] for other in others)]
    )


def answer_to(client, position):
    reply = post(client, "games", {"text": format_board(position)})
    return reply.json().get("code", reply.status_code)


@pytest.mark.parametrize(
    "position",
    [
        DEAL,
        with_columns(DEAL.columns[::-1]),
        play_line(DEAL, parse_line("1a")),
        play_line(DEAL, parse_line(" ".join(solution(DAILY_DEAL)[:20]))),
        with_columns(
            tuple(Card(rank, 3 - suit) for rank, suit in column) for column in DEAL.columns
        ),
        with_columns(
            tuple(Card(rank, suit ^ 1) for rank, suit in column) for column in DEAL.columns
        ),
    ],
    ids=["dealt", "reordered", "one move", "20 moves", "suits exchanged", "colours exchanged"],
)
def test_a_position_near_an_open_daily_is_refused_until_it_closes(client, set_time, position):
    make_daily()
    set_time("2030-05-02 00:59:59")
    assert answer_to(client, position) == "spoiler"
    assert not Game.objects.exists()
    set_time("2030-05-02 01:00")
    assert answer_to(client, position) == 201


def test_it_takes_ten_cards_on_the_same_cards(client):
    make_daily()
    assert [answer_to(client, sharing(pairs)) for pairs in (9, 10)] == [201, "spoiler"]


def test_the_export_of_a_running_race_is_refused_until_the_race_is_over(client, set_time, ada, ben):
    _, plays = make_race(ada, ben)
    set_time("2030-05-01 12:01")
    body = {"text": client.get(f"/api/v1/games/{do(plays[0], '1a').game.pk}/export").text}
    for play in plays:
        assert post(client, "games", body).json()["code"] == "spoiler"
        assert "still being played" in client.post("/import/", body).text
        do(play, "resign")
    assert post(client, "games", body).status_code == 201


def test_a_contest_without_onlookers_is_guarded_until_it_closes_though_nobody_is_playing(
    client, set_time
):
    entrants.open_contest(known_layout(), closes_at=utc("2030-05-01 12:00") + dt.timedelta(hours=1))
    assert answer_to(client, DEAL) == "spoiler"
    set_time("2030-05-01 13:00")
    assert answer_to(client, DEAL) == 201


def out_of_sequence(position):
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return sum(not upper.fits_on(lower) for lower, upper in pairs)


def test_a_late_position_is_refused_while_four_cards_lie_out_of_sequence(client):
    make_daily()
    along = positions_along(DEAL, parse_line(" ".join(solution(DAILY_DEAL))))
    by_count = {out_of_sequence(position): position for position in along}
    disguised = with_columns(
        tuple(Card(rank, suit ^ 1) for rank, suit in column) for column in by_count[4].columns
    )
    assert Likeness(disguised).is_found_in(DEAL)
    assert [answer_to(client, by_count[count]) for count in (5, 4, 3)] == ["spoiler"] * 2 + [201]


def test_an_open_board_is_parsed_once_however_many_imports_come(client, monkeypatch):
    parsed = []
    monkeypatch.setattr(solver_use, "parse_board", lambda text: parsed.append(text) or DEAL)
    layout = Layout.objects.create(board=f"a board of this test alone, {uuid4()}")
    entrants.open_contest(layout, closes_at=utc("2030-05-01 13:00"))
    assert [answer_to(client, numbered_deal(deal)) for deal in (1, 2, 3)] == [201] * 3
    assert parsed == [layout.board]
