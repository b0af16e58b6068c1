"""The kernels restate the rules, so they are held to the engine's."""

import numba
import numpy as np
import pytest

from games.engine.autoplay import autoplay
from games.engine.deals import LAST_DEAL, numbered_deal
from games.engine.errors import NoSuchDeal
from games.engine.rules import legal_moves, play
from games.engine.variants import EVERY_VARIANT
from games.solver.encoding import encode, encode_deals
from games.solver.kernels import board, jit, scoring
from games.solver.kernels.moves import MAX_MOVES, list_moves
from games.solver.kernels.search import new_scratch
from games.solver.kernels.survey import SURVEY, resurvey
from games.solver.solving import solve
from tests.reference import variant_wins

EVERY_FAULT = scoring.Weights(*range(1, len(scoring.Weights._fields) + 1))


@numba.njit
def expand(parent, children, moves, surveys, weights):
    """Fill `children`, and score each in every way: afresh, from its parent, as a quiet move."""
    scores, before = [], parent[0]
    resurvey(surveys[0], before)
    for index in range(list_moves(before, moves)):
        card, onto = moves[index, 0], moves[index, 1]
        children[index] = before
        child, own = children[index], surveys[index + 1]
        board.play(child, card, onto)
        resurvey(own, child)
        # HOME is no card, so this moves nothing.
        fresh = scoring.score_after(child, board.HOME, board.HOME, own, weights)
        quiet = reused = scoring.score_after(child, card, onto, surveys[0], weights)
        if child.home == before.home:
            quiet = scoring.score_cards(before, surveys[0], weights)
            quiet += scoring.score_quiet_move(before, card, onto, surveys[0], weights)
        scores.append((fresh, reused, quiet))
    return scores


@pytest.fixture(scope="module")
def expansions(judged_games):
    """Positions from cramped to nearly won, each with its children and their scores."""
    found, moves, surveys = [], new_scratch().moves, np.zeros(MAX_MOVES + 1, SURVEY)
    wins = [(position, solve(position).line or ()) for _, _, position, _ in judged_games[:20]]
    for position, line in [*wins, *variant_wins().values()]:
        for move in line:
            position = play(position, move)
            parent = encode(position).reshape(1)
            children = parent.repeat(MAX_MOVES)
            surveys[1:] = 0  # Only the parent's is carried over, from one position to the next.
            scores = expand(parent, children, moves, surveys, EVERY_FAULT)
            found.append((position, children[: len(scores)], scores))
    assert len(found) > 1000
    return found


def test_the_moves_and_their_autoplay_are_the_engines(expansions):
    for position, children, _ in expansions:
        expected = [encode(autoplay(play(position, move))[1]) for move in legal_moves(position)]
        assert sorted(map(contents, children)) == sorted(map(contents, expected))


def test_the_short_cuts_change_no_score(expansions):
    assert all(len(set(ways)) == 1 for _, _, scores in expansions for ways in scores)


def test_the_deals_are_the_engines():
    numbers = [
        *range(1, 200),
        *range(2**31 - 3, 2**31 + 3),
        *range(2**32 - 3, 2**32 + 3),
        LAST_DEAL,
    ]
    expected = [encode(autoplay(numbered_deal(number))[1]) for number in numbers]
    assert list(map(contents, encode_deals(numbers))) == list(map(contents, expected))


def test_so_are_those_of_every_variant():
    for variant in EVERY_VARIANT:
        expected = [encode(autoplay(numbered_deal(number, variant))[1]) for number in (1, 2, 3)]
        assert list(map(contents, encode_deals([1, 2, 3], variant))) == list(
            map(contents, expected)
        )


@pytest.mark.parametrize("number", [0, LAST_DEAL + 1])
def test_a_number_out_of_range_is_not_dealt(number):
    with pytest.raises(NoSuchDeal):
        encode_deals([1, number])


def contents(record):
    return [
        record[field].tolist()
        for field in ("under", "tops", "cells", "home", "cell_limit", "columns")
    ]


class TestCacheFolder:
    @pytest.fixture
    def sources(self, tmp_path, monkeypatch):
        monkeypatch.setattr(jit.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
        (tmp_path / "callee.py").write_text("one")
        return tmp_path

    def test_follows_every_source_file(self, sources):
        before = jit.cache_folder(sources)
        assert before.is_dir()
        assert jit.cache_folder(sources) == before
        (sources / "callee.py").write_text("two")
        assert jit.cache_folder(sources) != before

    def test_is_none_where_nothing_can_be_written(self, sources):
        (sources / "cache").write_text("a file is in the way")
        assert jit.cache_folder(sources) is None
