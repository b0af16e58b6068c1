"""One run of a kernel: its memory, which is also its budget, and its result."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.answers import Verdict
from games.solver.kernels import search
from games.solver.kernels.frontier import new_frontier
from games.solver.kernels.moves import MAX_MOVES
from games.solver.kernels.scoring import Weights
from games.solver.kernels.tree import Tree, new_tree, path_to
from games.solver.workers.child import let_urgent_calls_run

# Room for more moves than a board has on average. A search that fills it gives up.
_BEST_FIRST_MOVES_PER_BOARD = 8
_BEAM_MOVES_PER_BOARD = 48

_BEAM_LEVELS = 64  # a deal takes about 26


class SearchResult(NamedTuple):
    """The end of one run of a kernel, with the tree that it built."""

    code: int  # the number of a won board, EXHAUSTED or GAVE_UP
    tree: Tree

    @property
    def verdict(self) -> Verdict:
        if self.code == search.EXHAUSTED:
            return Verdict.LOST
        return Verdict.UNKNOWN if self.code == search.GAVE_UP else Verdict.WINNABLE

    def path(self) -> list[tuple[int, int]]:
        """Returns the winning moves. The verdict must be winnable."""
        return path_to(self.tree, self.code)


@dataclass(frozen=True, slots=True)
class BestFirst:
    """A search for any win, or for the proof that there is none."""

    weights: Weights
    boards: int

    def run(self, root: NDArray[Any]) -> SearchResult:
        let_urgent_calls_run()
        tree = new_tree(self.boards)
        return SearchResult(self._search(root.reshape(1), tree).item(), tree)

    def run_each(self, roots: NDArray[Any]) -> NDArray[np.int64]:
        """Returns the kernel's code for each of `roots`, with no lines and no Python in between."""
        return self._search(roots, new_tree(self.boards))

    def _search(self, roots: NDArray[Any], tree: Tree) -> NDArray[np.int64]:
        results = np.empty(len(roots), np.int64)
        frontier = new_frontier(self.boards * _BEST_FIRST_MOVES_PER_BOARD + MAX_MOVES)
        search.best_first(roots, results, tree, frontier, search.new_scratch(), self.weights)
        return results


@dataclass(frozen=True, slots=True)
class Beam:
    """A search for a short win. When it finds none, that proves nothing."""

    weights: Weights
    width: int

    @property
    def boards(self) -> int:
        return self.width * _BEAM_LEVELS

    def run(self, root: NDArray[Any]) -> SearchResult:
        let_urgent_calls_run()
        tree = new_tree(self.boards)
        capacity = self.width * _BEAM_MOVES_PER_BOARD + MAX_MOVES
        level, next_level = new_frontier(capacity), new_frontier(capacity)
        code = search.beam(
            root.reshape(1), tree, level, next_level, search.new_scratch(), self.weights, self.width
        )
        return SearchResult(code, tree)
