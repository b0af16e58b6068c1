"""The reference data in `tests/data`."""

import json
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def solutions():
    rows = map(json.loads, (DATA / "solutions.jsonl").read_text().splitlines())
    return {row["deal"]: row["moves"] for row in rows}


def solution(deal):
    """A win for one of deals 1 to 1000, with every move written."""
    return solutions()[deal].split()


def lost_game():
    """A deal, and a short line that loses it."""
    rows = map(json.loads, (DATA / "positions.jsonl").read_text().splitlines())
    lost = min((row for row in rows if row["verdict"] == "lost"), key=lambda row: len(row["moves"]))
    return lost["deal"], lost["moves"].split()
