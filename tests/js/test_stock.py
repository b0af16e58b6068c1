import json
from random import Random

import pytest

from games.engine.deals import numbered_deal
from games.engine.variants import OFFERED
from games.solver.tasks import rate_for_dealing
from tests.servers import ROOT

RESERVE = json.loads((ROOT / "games/dealing/reserve.json").read_text())


def test_the_browser_has_the_start_of_the_servers_reserve():
    text = (ROOT / "static/js/offline/stock.js").read_text()
    stock = json.loads(text.partition("STOCK = ")[2].rstrip(";\n"))
    assert stock == {name: rows[: len(stock[name])] for name, rows in RESERVE.items()}
    assert all(set("".join(rows)) >= set("emh") for rows in stock.values())


@pytest.mark.parametrize("variant", OFFERED, ids=str)
def test_the_reserve_is_what_the_solver_says(variant):
    """If this fails after a change to the solver, run scripts/stock."""
    letters = "".join(RESERVE[str(variant)])
    won = [number for number, letter in enumerate(letters, 1) if letter != "_"]
    assert all(0.1 < letters.count(letter) / len(won) < 0.6 for letter in "emh")
    numbers = Random(1).sample(won, 25)
    rated = rate_for_dealing([numbered_deal(number, variant) for number in numbers])
    assert [difficulty[0] for difficulty in rated] == [letters[number - 1] for number in numbers]
