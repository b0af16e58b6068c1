import re
from random import Random

from games.engine.deals import numbered_deal
from games.solver.solving import difficulty_of
from tests.servers import ROOT


def test_the_offline_stock_is_what_the_solver_says():
    """If this fails after a change to the solver, run scripts/stock."""
    text = (ROOT / "static/js/offline/stock.js").read_text()
    letters = "".join(re.findall(r'"(.*)"', text))
    assert set(letters) == set("emh")
    for number in Random(1).sample(range(1, len(letters) + 1), 150):
        assert difficulty_of(numbered_deal(number))[0] == letters[number - 1], number
