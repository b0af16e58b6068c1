"""A lower bound on the moves that a win needs, besides those that send cards home.

It is the fewest such moves in an easier game, with as many empty columns as one likes. There a run
is moved only to uncover a card that is going home, so nothing is left to choose but the order in
which the cards go. `docs/solver.md` has the argument.

A card that lies on another is *linked* to it, and a move breaks one link: that of the card at the
head of its run. A link is *loose* if the card does not fit where it lies. Play never makes a loose
link, so what lies beneath each is read once, from the board where the search starts.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from games.solver.kernels.board import ALL_CARDS, CARDS, CLUBS, HOLDERS, SUITS, TAKERS, Board
from games.solver.kernels.jit import count_bits, kernel, lowest_bit
from games.solver.kernels.scoring import later_in_suit

_BYTES = 7  # in a set of cards
_ROWS = 1 << 17  # in each table of answers. A newcomer takes over its row.
_FIRST, _SECOND, _TOO_FEW, _ENOUGH = range(4)
_MIXERS = (0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F, 0x56E8FEB86659FD93)  # any large odd numbers

BOUND = np.dtype(
    [
        ("answers", "i8", (_ROWS, 4)),
        ("old_answers", "i8", (_ROWS, 2)),
        ("beneath", "i8", (_BYTES, 256)),
        ("loose_above", "i8", CARDS),
        ("doomed", "i8"),
        ("first", "i8"),
        ("second", "i8"),
    ],
    align=True,
)


class Bound(Protocol):
    """A record of type BOUND, for one starting board and all that follow from it."""

    answers: NDArray[Any]  # rows of two sets that name some links, too few moves, and enough
    old_answers: NDArray[Any]  # rows of a set of the start's own links, and its fewest moves
    beneath: NDArray[Any]  # for each byte of a set of loose cards, and its value: the cards beneath
    loose_above: NDArray[Any]  # for each card, the loose cards above it
    doomed: int  # the loose cards above a lower one of their suit, which must be moved in any order
    first: int  # as in the start's `Links`
    second: int


class Links(NamedTuple):
    """The cards that lie on another, as three sets."""

    loose: int
    first: int  # on their holder that is a club or a diamond
    second: int  # on their holder that is a heart or a spade


@kernel
def start_bound(bound: Bound, board: Board) -> Links:
    """Fills a record of zeros for a search from `board`, and returns the board's links."""
    links = Links(0, 0, 0)
    for card in range(CARDS):
        below = board.under[card]
        if below >= CARDS or HOLDERS[card] >> below & 1:
            links = relink(links, card, below, 0)
            continue
        links = Links(links.loose | 1 << card, links.first, links.second)
        beneath = 0
        while below < CARDS:
            beneath |= 1 << below
            bound.loose_above[below] |= 1 << card
            below = board.under[below]
        bound.doomed |= later_in_suit(beneath) & 1 << card
        for byte in range(256):
            bound.beneath[card // 8, byte] |= beneath * (byte >> card % 8 & 1)
    bound.first, bound.second = links.first, links.second
    return links


@kernel
def relink(links: Links, card: int, onto: int, home: int) -> Links:
    """Returns the links once `card` has legally gone onto `onto`, and the cards in `home` there."""
    loose, first, second = _keep(links, ~(1 << card))
    made, is_second = (onto < CARDS) << card, onto >> 1 & 1
    return _keep(Links(loose, first | made * (1 - is_second), second | made * is_second), ~home)


@kernel
def may_win(bound: Bound, links: Links, moves: int) -> bool:
    """Returns False if the bound is more than `moves`."""
    doomed = links.loose & bound.doomed
    return _is_enough(bound, _keep(links, ~doomed), moves - count_bits(doomed))


@kernel
def row_of(first: int, second: int, third: int, rows: int) -> int:
    """Returns where three sets belong in a table whose number of rows is a power of two."""
    mixed = first * _MIXERS[0] ^ second * _MIXERS[1] ^ third * _MIXERS[2]
    return (mixed ^ mixed >> 32) * _MIXERS[0] >> 32 & rows - 1


@kernel
def _is_enough(bound: Bound, links: Links, moves: int) -> bool:
    """Returns whether breaking `moves` of the links can let every card go home."""
    # Fewer links never need more moves. The start's own come in few sets, so most are known.
    if (
        _fewest(bound, links.loose | links.first & bound.first | links.second & bound.second)
        > moves
    ):
        return False
    links, stuck = _send_home(bound, links)
    if not (links.first & ~bound.first | links.second & ~bound.second):
        return True
    first, second = links.loose | links.first, links.loose | links.second
    row = bound.answers[row_of(first, second, 0, _ROWS)]
    too_few, enough = -1, CARDS
    if row[_FIRST] == first and row[_SECOND] == second:
        too_few, enough = row[_TOO_FEW], row[_ENOUGH]
    if not too_few < moves < enough:
        return moves >= enough
    wanted, is_enough = stuck & ~(stuck << SUITS), False
    while wanted and not is_enough:
        cover = _cover(bound, links, lowest_bit(wanted))
        is_enough = _is_enough(bound, _keep(links, ~cover), moves - count_bits(cover))
        wanted &= wanted - 1
    row[_FIRST], row[_SECOND] = first, second
    row[_TOO_FEW], row[_ENOUGH] = (too_few, moves) if is_enough else (moves, enough)
    return is_enough


@kernel
def _fewest(bound: Bound, linked: int) -> int:
    """Returns the fewest links to break, if the cards in `linked` lie as at the start."""
    row = bound.old_answers[row_of(linked, 0, 0, _ROWS)]
    if row[0] == linked:
        return int(row[1])
    first, second = linked & bound.first, linked & bound.second
    links, stuck = _send_home(bound, Links(linked ^ first ^ second, first, second))
    wanted, fewest = stuck & ~(stuck << SUITS), CARDS if stuck else 0
    while wanted:
        cover = _cover(bound, links, lowest_bit(wanted))
        fewest = min(fewest, count_bits(cover) + _fewest(bound, linked & stuck & ~cover))
        wanted &= wanted - 1
    row[0], row[1] = linked, fewest
    return fewest


@kernel
def _send_home(bound: Bound, links: Links) -> tuple[Links, int]:
    """Sends home all that can go. Returns the links and the cards that are left."""
    while True:
        covered = _holders(links)
        for byte in range(_BYTES):
            covered |= bound.beneath[byte, links.loose >> 8 * byte & 255]
        stuck = (covered | later_in_suit(covered)) & ALL_CARDS
        if not (links.loose | links.first | links.second) & ~stuck:
            return links, stuck
        links = _keep(links, stuck)


@kernel
def _cover(bound: Bound, links: Links, card: int) -> int:
    """Returns the heads of the runs that must be moved to uncover `card`."""
    on_it: int = TAKERS[card] & (links.second if card >> 1 & 1 else links.first)
    loose_above: int = bound.loose_above[card] & links.loose
    return on_it | loose_above


@kernel
def _holders(links: Links) -> int:
    """Returns the cards on which another lies that fits there."""
    # Within a rank the bits run clubs, diamonds, hearts, spades.
    first, second = links.first << SUITS, links.second << SUITS
    clubs, diamonds = (first >> 1 | first >> 2) & CLUBS, (first | first >> 3) & CLUBS
    hearts, spades = (second | second >> 3) & CLUBS, (second >> 1 | second >> 2) & CLUBS
    return clubs | diamonds << 1 | hearts << 2 | spades << 3


@kernel
def _keep(links: Links, cards: int) -> Links:
    return Links(links.loose & cards, links.first & cards, links.second & cards)
