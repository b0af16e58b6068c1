"""`POST analysis`: what it answers, what it spends, and to whom it gives nothing."""

from dataclasses import replace

import pytest

from games import limits
from games.engine.autoplay import autoplay
from games.engine.boards import format_board, write_game
from games.engine.deals import numbered_deal
from games.engine.likeness import with_suits_exchanged
from games.engine.moves import parse_line, parse_move
from games.engine.rules import legal_moves, play, play_line
from games.models import Game, Result
from games.moderation.audit import fault_in
from games.play.loaded import Play
from games.solver import pool
from games.solver.answers import SolverBusy
from tests.factories import (
    DAILY_DEAL,
    attempt,
    casual,
    client_of,
    do,
    make_daily,
    make_finishable,
    post,
    program_of,
    streak_game,
    win,
)
from tests.reference import solution

pytestmark = pytest.mark.django_db
DAILY = numbered_deal(DAILY_DEAL)
ONE_MOVE_LOSES = "#9\n1a 2b 3c"


def after(deal, moves):
    return play_line(numbered_deal(deal), parse_line(" ".join(solution(deal)[:moves])))


def ask(client, text, **fields):
    text = text if isinstance(text, str) else format_board(text)
    return post(client, "analysis", {"text": text, **fields})


def answers(client, text):
    replies = [ask(client, text)]
    while replies[-1].status_code == 202:
        replies.append(ask(client, text))
    assert replies[-1].status_code == 200, replies[-1].text
    return [reply.json() for reply in replies]


def test_the_verdict_comes_first_and_then_every_move_best_first(client):
    first, *_, last = answers(client, ONE_MOVE_LOSES)
    position = play_line(numbered_deal(9), parse_line("1a 2b 3c"))

    assert (first["verdict"], first["moves"][0]["verdict"]) == ("winnable", "winnable")
    assert {entry["verdict"] for entry in first["moves"][1:]} == {"unknown"}
    assert sorted(entry["move"] for entry in last["moves"]) == sorted(
        map(str, legal_moves(position))
    )
    wins = [entry for entry in last["moves"] if entry["verdict"] == "winnable"]
    assert last["moves"][: len(wins)] == sorted(wins, key=lambda entry: entry["length"])
    for entry in wins:
        line = parse_line(f"{entry['move']} {entry['line']}")
        assert (play_line(position, line).is_won, len(line)) == (True, entry["length"])
    lost = {"move": "4d", "verdict": "lost", "length": None, "shortest": False, "line": None}
    assert lost in last["moves"][len(wins) :]


def test_a_lost_position_a_last_move_and_a_win(client):
    (lost,) = answers(client, "#9\n1a 2b 3c 4d")
    assert {lost["verdict"], *(entry["verdict"] for entry in lost["moves"])} == {"lost"}
    last = answers(client, after(1, -1))[-1]
    expected = {"verdict": "winnable", "length": 1, "shortest": True, "line": ""}
    assert last["moves"][0] == {"move": solution(1)[-1], **expected}
    (won,) = answers(client, after(1, 999))
    assert won == {"verdict": "winnable", "shortest": True, "moves": []}


def test_each_best_move_is_nearer_the_win_than_the_last(client):
    position, length = after(3, 30), 999
    while not position.is_won:
        best = ask(client, position).json()["moves"][0]
        assert best["length"] <= length
        safe_moves, position = autoplay(play(position, parse_move(best["move"])))
        length = best["length"] - 1 - len(safe_moves)


def test_it_takes_any_variant_and_names_the_fault_in_bad_text(client):
    moves = ask(client, "#1\nVariant: 10x1").json()["moves"]
    assert "0a" in {entry["move"] for entry in moves}
    refused = ask(client, "#1\n1a 1a").json()
    assert (refused["code"], refused["fields"]["number"]) == ("bad_import", 2)


def test_a_position_spends_one_search_however_often_it_is_asked(
    client, fresh_allowances, monkeypatch
):
    monkeypatch.setattr("analysis.judging.SEARCHES", replace(limits.SEARCHES, per_address=1))
    assert len(answers(client, after(1, 60))) > 1
    assert ask(client, after(1, 60)).status_code == 200
    assert ask(client, after(2, 60)).json()["code"] == "rate_limited"


# Fair play


def one_move_from_a_late_position():
    """The daily far along, with a card from a cell laid where it spoils the likeness."""
    late = after(DAILY_DEAL, 73)
    card = next(filter(None, late.cells))
    index = next(at for at, pile in enumerate(late.columns) if pile and not card.fits_on(pile[-1]))
    columns = tuple((*pile, card) if at == index else pile for at, pile in enumerate(late.columns))
    cells = tuple(None if other == card else other for other in late.cells)
    back = parse_move(f"{index + 1}{'abcd'[late.cells.index(card)]}")
    return replace(late, columns=columns, cells=cells), back


def test_an_open_daily_gets_nothing_by_any_path(client, ada, no_solver):
    do(attempt(ada, make_daily()), "resign")
    near, back = one_move_from_a_late_position()
    assert post(client, "games", {"text": format_board(near)}).status_code == 201  # unlike it
    no_solver()
    texts = [
        DAILY,
        f"#{DAILY_DEAL}",
        replace(DAILY, columns=with_suits_exchanged(DAILY)[5][::-1]),
        f"#{DAILY_DEAL}\n{' '.join(solution(DAILY_DEAL)[:-3])}",
        near,
        write_game(None, near, (back,)),
    ]
    for asker in (client, client_of(ada)):
        assert [ask(asker, text).json().get("code") for text in texts] == ["spoiler"] * len(texts)


def test_an_answer_from_before_a_contest_is_not_given_during_it(client):
    answers(client, after(DAILY_DEAL, 25))
    make_daily()
    assert ask(client, after(DAILY_DEAL, 25)).json()["code"] == "spoiler"


def test_an_attempt_under_way_has_no_engine_until_it_is_over(ada):
    play = attempt(ada, make_daily())
    for asker in (client_of(ada), program_of(ada)):
        assert ask(asker, after(1, 60)).json()["reason"] == "no_help_during_contest"
    do(play, "resign")
    assert ask(client_of(ada), after(1, 60)).status_code == 202


def test_a_streaks_game_is_refused_to_its_player(ada):
    play = streak_game(ada)
    assert ask(client_of(ada), play.history.position).json()["code"] == "spoiler"


def state_of(user, play):
    state = client_of(user).get(f"/api/v1/games/{play.game.pk}").json()
    return state["assisted"], state["ranked"], state["unranked_reason"]


@pytest.mark.parametrize("is_disguised", [False, True])
def test_analysing_ones_own_ranked_game_makes_that_one_assisted(ada, ben, is_disguised):
    own, other, bens = do(casual(ada, 1), "1a", "pause"), casual(ada, 2), casual(ben, 1)
    position = numbered_deal(1)
    if is_disguised:
        position = replace(position, columns=with_suits_exchanged(position)[3])

    refused = ask(client_of(ada), position, keep_rank=True).json()
    assert (refused["reason"], refused["url"]) == ("would_cost_rank", f"/games/{own.game.pk}/")
    assert state_of(ada, own) == (False, True, None)

    assert ask(client_of(ada), position).status_code == 202
    assert state_of(ada, own) == (True, False, "assisted")
    assert state_of(ada, other) == state_of(ben, bens) == (False, True, None)
    # The game was loaded before the mark, as a socket's is, and its next seq is still free.
    win(do(own, "resume", "undo"))
    result = Result.objects.get(game=own.game)
    assert (result.assisted, result.on_boards) == (True, False)
    assert fault_in(Game.objects.get(pk=own.game.pk)) is None


def test_a_position_too_late_to_show_its_deal_counts_where_the_game_stands(ada):
    own = do(make_finishable(casual(ada, 1)), "undo")
    assert ask(client_of(ada), after(2, -12), keep_rank=True).status_code < 300
    assert ask(client_of(ada), own.history.position, keep_rank=True).status_code == 409


def test_a_game_that_has_had_a_hint_has_no_rank_to_keep(ada):
    do(casual(ada, 1), "hint")
    assert ask(client_of(ada), "#1", keep_rank=True).status_code == 202


def test_a_busy_solver_costs_no_rank(ada, monkeypatch):
    def busy(*args, **kwargs):
        raise SolverBusy

    own = casual(ada, 1)
    monkeypatch.setattr(pool, "request_analysis", busy)
    assert ask(client_of(ada), "#1").status_code == 503
    assert Play.load(Game.objects.get(pk=own.game.pk)).unranked_reason() is None
