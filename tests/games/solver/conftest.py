import json
from pathlib import Path

import pytest

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="session")
def judged_games():
    """Begun games with fc-solve's verdict on each: (start, line, end, verdict)."""
    games = []
    for row in map(json.loads, (DATA / "positions.jsonl").read_text().splitlines()):
        start, line = numbered_deal(row["deal"]), parse_line(row["moves"])
        games.append((start, line, play_line(start, line), row["verdict"]))
    return games


@pytest.fixture(scope="session")
def best_known():
    """The length of the shortest known win, by deal number."""
    lengths = json.loads((DATA / "par_lengths.json").read_text())
    return {int(deal): length for deal, length in lengths.items()}
