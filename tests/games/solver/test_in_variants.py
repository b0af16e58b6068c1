import json

import pytest

from games.engine.deals import numbered_deal
from games.engine.rules import play_line
from games.engine.variants import EVERY_VARIANT, OFFERED, parse_variant
from games.solver import tasks
from games.solver.budgets import grades_of
from games.solver.solving import decide, decide_deals, solve_shortest, solve_thoroughly
from tests.reference import DATA, variant_wins

PUBLISHED = json.loads((DATA / "variants.json").read_text())


@pytest.mark.parametrize(("listed", "last"), [("8x0 winnable", 882), ("8x3 lost", 700)])
def test_the_verdicts_are_the_published_ones(listed, last):
    name, verdict = listed.split()
    deals, variant = range(1, last + 1), parse_variant(name)
    found = dict(zip(deals, decide_deals(deals, variant), strict=True))
    expected = [deal for deal in PUBLISHED[listed] if deal <= last]
    assert [deal for deal in deals if found[deal] == verdict] == expected
    assert "unknown" not in found.values()
    assert {decide(numbered_deal(deal, variant)) for deal in expected} == {verdict}


def test_a_hint_wins_wherever_fc_solve_does():
    for start, line in variant_wins().values():
        advice = tasks.hint(start, [line[:10]])
        assert play_line(start, line[:10] + advice.line).is_won


def test_no_grade_asks_for_more_cells_than_there_are():
    assert all(
        grade.cells <= variant.cells
        for variant in EVERY_VARIANT
        for grade in grades_of(variant).values()
    )
    assert all(len(set(grades_of(variant).values())) == 2 for variant in OFFERED)


def test_a_thorough_win_can_be_shorter(best_known):
    start = numbered_deal(1)
    line = solve_thoroughly(start).line
    assert play_line(start, line).is_won
    assert len(line) <= best_known[1] < len(solve_shortest(start).line)
