"""Analysing a position in parts, and the place of those parts in the solver's queue."""

from concurrent.futures import Future

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play, play_line
from games.solver import pool, tasks
from games.solver.analysis import Analysis, Depth
from games.solver.answers import Proof, Verdict
from games.solver.proving import prove
from games.solver.solving import decide
from games.solver.workers.turns import Asker, Priority, Request, Search, Turns
from tests.reference import solution

LOST = Proof(Verdict.LOST, None, None)


def completed(position):
    analysis = Analysis(position)
    while analysis.next_question:
        analysis = tasks.analyse(analysis)
    return analysis


def test_verdicts_agree_with_fc_solve_and_with_a_search_of_each_move(judged_games):
    for _, _, position, verdict in judged_games[::25]:
        analysis = completed(position)
        assert analysis.own.verdict == verdict
        for move, known in analysis.ranked():
            assert known.verdict is decide(play(position, move))


def test_a_length_that_is_called_proved_is_the_shortest():
    for deal in (1, 2, 3):
        position = play_line(numbered_deal(deal), parse_line(" ".join(solution(deal)[:45])))
        analysis = completed(position)
        lengths = {move: len(prove(play(position, move)).line) for move in analysis.after}
        assert analysis.own.at_least == len(analysis.own.line) == 1 + min(lengths.values())
        for move, known in analysis.ranked():
            assert known.at_least <= lengths[move] <= len(known.line)


def test_a_position_is_lost_only_once_every_move_is():
    analysis = Analysis(numbered_deal(1))
    for move in list(analysis.after):
        assert analysis.own.verdict is Verdict.UNKNOWN
        analysis.note(move, LOST)
    assert (analysis.own, analysis.next_question) == (LOST, None)


def test_what_no_search_settles_stays_unknown_and_the_analysis_ends():
    analysis, depths = Analysis(numbered_deal(1)), []
    while question := analysis.next_question:
        depths.append(question.depth)
        analysis.answer(question, Proof(Verdict.UNKNOWN, None, 0))
    assert depths == [Depth.GLANCE, *[Depth.JUDGE] * 9, *[Depth.DECIDE] * 9]
    assert {known.verdict for _, known in analysis.ranked()} == {Verdict.UNKNOWN}


def test_a_new_request_cancels_the_one_that_its_asker_left_queued(monkeypatch):
    monkeypatch.setattr(pool, "_submit", lambda *args, **kwargs: Future())
    askers = [Asker("ada", "x"), Asker("ben", "x"), Asker("ada", "x")]
    searches = [pool.request_analysis(Analysis(numbered_deal(1)), asker=each) for each in askers]
    assert [search.cancelled() for search in searches] == [True, False, False]


def test_a_hint_goes_ahead_of_analyses_in_the_worker_that_is_running_one():
    turns = Turns(workers=2, max_waiting=8)

    def add(priority, player):
        turns.add(request := Request(("", ()), priority, Asker(player), lambda: None, Search()))
        return request

    add(Priority.ANALYSIS, "ada")
    running = turns.take()
    add(Priority.ANALYSIS, "ben")
    assert not turns.is_about_to_give_way  # so another worker may start for it
    hint = add(Priority.PLAYER_WAITING, "cleo")
    assert (turns.is_about_to_give_way, turns.take(paused=running)) == (True, hint)
