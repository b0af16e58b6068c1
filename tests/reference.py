"""The reference data in `tests/data`."""

import json
from functools import cache
from pathlib import Path

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.variants import parse_variant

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


@cache
def variant_wins():
    """For each variant that has one to hand: a deal's start, and a line that wins it."""
    wins = {}
    for row in _variant_rows():
        variant = parse_variant(row["variant"])
        wins[variant] = numbered_deal(row["deal"], variant), parse_line(row["moves"])
    return wins


def variant_win(name):
    """A deal's number and the moves that win it."""
    row = next(row for row in _variant_rows() if row["variant"] == name)
    return row["deal"], row["moves"].split()


def _variant_rows():
    return map(json.loads, (DATA / "variant_wins.jsonl").read_text().splitlines())
