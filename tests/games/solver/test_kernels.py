"""The kernels restate the rules, so they are held to the engine's."""

import numba
import pytest

from games.engine.autoplay import autoplay
from games.engine.rules import legal_moves, play
from games.solver import weights
from games.solver.encoding import encode
from games.solver.kernels import board, jit, scoring
from games.solver.kernels.moves import list_moves
from games.solver.kernels.search import new_scratch
from games.solver.solving import solve


@numba.njit
def expand(parent, children, scratch, weights):
    """Fill `children`, and score each twice: from its parent's columns, and from its own."""
    scores = []
    for index in range(list_moves(parent[0], scratch.moves)):
        card, onto = scratch.moves[index, 0], scratch.moves[index, 1]
        children[index] = parent[0]
        child = children[index]
        board.play(child, card, onto)
        scoring.survey(parent[0], weights, scratch.columns)
        reused = scoring.score_after(child, parent[0], card, weights, scratch.columns)
        scoring.survey(child, weights, scratch.columns)
        exposed = jit.lowest_bit(child.tops | child.cells | 1 << board.CARDS)
        fresh = reused
        if child.home != board.ALL_CARDS:
            fresh = scoring.score_after(child, child, exposed, weights, scratch.columns)
        scores.append((reused, fresh))
    return scores


@pytest.fixture(scope="module")
def expansions(judged_games):
    """Positions from cramped to nearly won, each with its children and their pairs of scores."""
    found = []
    for _, _, position, _ in judged_games[:40]:
        for move in solve(position).line or ():
            position = play(position, move)
            parent, scratch = encode(position).reshape(1), new_scratch()
            children = parent.repeat(len(scratch.moves))
            scores = expand(parent, children, scratch, weights.FIRST)
            found.append((position, children[: len(scores)], scores))
    assert len(found) > 1000
    return found


def test_the_moves_and_their_autoplay_are_the_engines(expansions):
    for position, children, _ in expansions:
        expected = [encode(autoplay(play(position, move))[1]) for move in legal_moves(position)]
        assert sorted(map(contents, children)) == sorted(map(contents, expected))


def test_reusing_the_scores_of_unchanged_columns_changes_no_score(expansions):
    assert all(reused == fresh for _, _, scores in expansions for reused, fresh in scores)


def contents(record):
    return [record[field].tolist() for field in ("under", "tops", "cells", "home")]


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
