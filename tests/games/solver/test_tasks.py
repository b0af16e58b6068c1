from games.engine.deals import numbered_deal
from games.engine.rules import legal_moves, play_line
from games.solver import tasks
from games.solver.answers import Advice, Verdict
from games.solver.solving import decide


def test_a_hint_wins_from_the_position_after_the_steps(judged_games):
    start, line, end, _ = next(game for game in judged_games if game[-1] == "winnable")
    advice = tasks.hint(start, [line[:3], line[3:]])
    assert (advice.verdict, advice.rewind) == (Verdict.WINNABLE, None)
    assert play_line(end, advice.line).is_won


def test_rewind_reaches_the_latest_winnable_position(judged_games):
    rewinds = set()
    for start, line, _, _ in [game for game in judged_games if game[-1] == "lost"][:10]:
        advice = tasks.hint(start, [(move,) for move in line])
        assert (advice.verdict, advice.line) == (Verdict.LOST, None)
        kept = len(line) - advice.rewind
        assert decide(play_line(start, line[:kept])) is Verdict.WINNABLE
        assert decide(play_line(start, line[: kept + 1])) is Verdict.LOST
        rewinds.add(advice.rewind)
    assert len(rewinds) > 2


def test_there_is_no_rewind_in_a_deal_that_was_always_lost():
    start = numbered_deal(11982)
    assert tasks.hint(start, []) == Advice(Verdict.LOST, None, None)
    assert tasks.hint(start, [(legal_moves(start)[0],)]) == Advice(Verdict.LOST, None, None)
