"""A proof claims that nothing shorter exists, so these hold it to what is found in other ways."""

import random
from collections import defaultdict
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from games.engine.autoplay import autoplay, is_safe
from games.engine.cards import DECK, KING
from games.engine.deals import numbered_deal
from games.engine.moves import Move, parse_line
from games.engine.position import Position
from games.engine.rules import legal_moves, play, play_line, positions_along
from games.engine.variants import OFFERED, parse_variant
from games.solver import proving, weights
from games.solver.answers import Proof, Verdict
from games.solver.budgets import Effort
from games.solver.encoding import _name_move, encode
from games.solver.kernels.board import play as play_on_board
from games.solver.kernels.bound import BOUND, may_win, relink, start_bound
from games.solver.kernels.jit import entry_point
from games.solver.kernels.proof import forced_home
from games.solver.proving import prove, prove_briefly, tighten
from games.solver.searches import Beam
from games.solver.solving import solve
from tests.reference import solution, variant_win

NOTHING_KNOWN = Proof(Verdict.UNKNOWN, None, 0)
# Columns, cells and cards. With fewer columns than any variant has, few cards are enough to cramp.
SIZES = [(2, 2, 8), (3, 0, 9), (3, 1, 10), (3, 2, 8), (4, 0, 12), (4, 1, 9), (6, 0, 11), (6, 1, 6)]


def first_bound(position):
    return tighten(position, NOTHING_KNOWN, Effort(1, 2)).at_least


def late_position(dice, columns, cells, cards):
    """Deals the highest cards, from suits of uneven length."""
    home = [KING] * 4
    for _ in range(cards):
        home[dice.choice([suit for suit in range(4) if home[suit]])] -= 1
    left = [card for card in DECK if card.rank > home[card.suit]]
    dice.shuffle(left)
    return Position(
        tuple(tuple(left[at::columns]) for at in range(columns)), (None,) * cells, tuple(home)
    )


def distances(start, most=1500):
    """Maps every position within reach to its shortest win, by breadth-first search on the engine.

    Returns nothing if there are more than `most`.
    """
    found, earlier, queue = {start.shape()}, defaultdict(list), [start]
    for position in queue:
        for move in legal_moves(position):
            after = play(position, move)
            earlier[shape := after.shape()].append(position)
            if shape not in found:
                found.add(shape)
                queue.append(after)
        if len(found) > most:
            return {}
    queue = [position for position in queue if position.is_won]
    known = {position.shape(): (position, 0) for position in queue}
    for position in queue:
        for before in earlier[shape := position.shape()]:
            if before.shape() not in known:
                known[before.shape()] = before, known[shape][1] + 1
                queue.append(before)
    return known


@cache
def solved_exactly(size, seed=0, wanted=2500):
    """Returns maps from `distances`, with at least `wanted` winnable positions in all."""
    dice, maps = random.Random(f"{size} {seed}"), []
    while sum(map(len, maps)) < wanted:
        maps.append(distances(late_position(dice, *size)))
    return maps


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_proofs_agree_with_a_plain_search(size):
    known = [pair for found in solved_exactly(size) for pair in found.values()]
    # The farthest from a win, where a bound has most room to be wrong, and some of all the rest.
    farthest = sorted(known, key=lambda pair: pair[1] + pair[0].cards_home)[-40:]
    for position, distance in [*farthest, *random.Random(0).sample(known, 40)]:
        for rows in (2, 1 << 10):  # with two, only an exact comparison tells positions apart
            proof = tighten(position, NOTHING_KNOWN, Effort(1_000_000, rows))
            assert (len(proof.line), proof.at_least) == (distance, distance), position


@entry_point
def forced_on(boards):
    return forced_home(boards[0])


def test_a_forced_move_home_costs_nothing():
    beyond_autoplay = 0
    for known in (found for size in SIZES for found in solved_exactly(size)):
        for position, distance in known.values():
            forced = forced_on(encode(position).reshape(1))
            for pile, card in position.exposed_cards():
                if forced >> DECK.index(card) & 1 or is_safe(position, card):
                    assert known[play(position, Move(pile, "h")).shape()][1] == distance - 1
                    beyond_autoplay += not is_safe(position, card)
    assert beyond_autoplay > 200


def test_a_card_is_forced_home_only_if_all_that_could_lie_on_it_can_follow():
    dice = random.Random(0)
    for _ in range(500):
        position = late_position(dice, 10, 0, dice.randint(4, 20))
        home, forced = position.foundations, forced_on(encode(position).reshape(1))
        for _, card in position.exposed_cards():
            rest = [other for other in DECK if other.rank > home[other.suit]]
            on_it = [other for other in rest if other.fits_on(card)]
            on_those = [other for other in rest if any(map(other.fits_on, on_it))]
            if forced >> DECK.index(card) & 1:
                assert all(map(position.fits_home, [card, *on_it, *on_those])), position


def with_endless_columns(position):
    """Returns the shortest win if every run that is moved can have an empty column to itself."""

    @cache
    def moves(piles, home):
        options = []
        for pile in piles:
            for height, card in enumerate(pile):
                if card.rank == home[card.suit] + 1:
                    runs = []
                    for under, over in pairwise(pile[height:]):
                        is_joined = runs and over.fits_on(under)
                        runs.append((*runs.pop(), over) if is_joined else (over,))
                    rest = frozenset(filter(None, [*piles - {pile}, pile[:height], *runs]))
                    raised = tuple(top + (suit == card.suit) for suit, top in enumerate(home))
                    options.append(len(runs) + 1 + moves(rest, raised))
        return min(options, default=0)

    return moves(frozenset(filter(None, position.columns)), position.foundations)


def test_the_bound_is_the_shortest_win_with_endless_columns():
    dice = random.Random(0)
    for _ in range(60):
        position = late_position(dice, dice.choice([2, 3, 4]), 1, 16)
        assert first_bound(position) == with_endless_columns(position), position


@entry_point
def bounds_along(boards, bounds, steps, found):
    board = boards[0]
    links = start_bound(bounds[0], board)
    for at in range(len(steps)):
        play_on_board(board, steps[at, 0], steps[at, 1])
        links = relink(links, steps[at, 0], steps[at, 1], board.home)
        while not may_win(bounds[0], links, found[at]):
            found[at] += 1


@pytest.mark.parametrize("deal", range(1, 11))
def test_the_bound_during_a_search_is_the_one_that_a_fresh_start_gives(deal):
    position = autoplay(numbered_deal(deal))[1]
    root = encode(position)
    path = Beam(weights.FOURTH, 100).run(root).path()
    found = np.zeros(len(path), np.int64)
    bounds_along(root.reshape(1), np.zeros(1, BOUND), np.array(path), found)
    for (card, onto), bound in zip(path, found, strict=True):
        position = autoplay(play(position, _name_move(position, card, onto)))[1]
        assert first_bound(position) == bound + len(DECK) - position.cards_home


def test_the_bound_never_passes_a_published_line(best_known):
    assert len(best_known) == 1000
    assert [
        deal for deal, best in best_known.items() if first_bound(numbered_deal(deal)) > best
    ] == []


@pytest.mark.parametrize("variant", OFFERED, ids=str)
def test_the_bound_never_passes_what_is_left_of_a_known_line(variant):
    deal, written = (1, solution(1)) if str(variant) == "8x4" else variant_win(str(variant))
    start = numbered_deal(deal, variant)
    for line in (parse_line(" ".join(written)), solve(start).line):
        for made, position in list(enumerate(positions_along(start, line)))[::4]:
            assert tighten(position, NOTHING_KNOWN, Effort(300, 256)).at_least <= len(line) - made


# From a breadth-first search with another bound. 11 and 33 beat the published lines.
@pytest.mark.parametrize(("deal", "moves"), [(2, 73), (3, 70), (7, 76), (11, 77), (33, 69)])
def test_a_deal_is_proved(deal, moves):
    start = numbered_deal(deal)
    proof = prove(start)
    assert (len(proof.line), proof.at_least, proof.is_proved) == (moves, moves, True)
    for made, position in enumerate(positions_along(start, proof.line)):
        assert first_bound(position) <= moves - made
    assert position.is_won


def test_when_the_budget_ends_the_best_line_and_the_bound_are_given(monkeypatch):
    monkeypatch.setattr(proving, "QUICK_PROOF", Effort(100, 1 << 10))
    monkeypatch.setattr(proving, "LONG_PROOF", Effort(60_000, 1 << 16))
    start, reports = numbered_deal(1), []
    proof = prove(start, lambda proof, positions: reports.append(positions))
    assert first_bound(start) < proof.at_least < 81 == len(proof.line)
    assert play_line(start, proof.line).is_won
    assert not proof.is_proved
    assert sum(reports) == 60_100


def test_a_brief_proof_shortens_a_roundabout_line():
    line = parse_line(" ".join(solution(3)))
    proof = prove_briefly(numbered_deal(3), line)
    assert len(line) > len(proof.line) == proof.at_least == 70


def test_a_lost_position_has_no_bound_and_a_won_one_needs_no_move():
    assert prove(numbered_deal(11982)) == Proof(Verdict.LOST, None, None)
    assert not prove(numbered_deal(1, parse_variant("6x0"))).is_proved
    won = prove(Position(((),) * 8, foundations=(KING,) * 4))
    assert (won.line, won.at_least, won.is_proved) == ((), 0, True)
