"""What the first move of a winning line is for, in a few plain words."""

from games.engine.cards import Card
from games.engine.moves import Line
from games.engine.piles import CELL_NAMES, COLUMN_NAMES, HOME, pile_name
from games.engine.position import Position
from games.engine.rules import moving_cards, play

_LOOK_AHEAD = 8  # moves; a purpose further off would not look like one


def purpose(position: Position, line: Line) -> str:
    """Returns a phrase such as "frees the Ace of clubs", true of what the line goes on to do."""
    move = line[0]
    moved, after = moving_cards(position, move), play(position, move)
    left = after.pile(move.source)
    if left and after.fits_home(left[-1]):
        return f"frees the {left[-1].name}"
    if not left:
        return (
            "clears a free cell"
            if move.source in CELL_NAMES
            else f"empties {pile_name(move.source)}"
        )
    coming = _coming(after, line[1 : 1 + _LOOK_AHEAD])
    for card, target, _ in coming:
        if target == HOME and card in left:
            return f"digs towards the {card.name}"
    for card, _, onto in coming:
        if onto in (moved[-1], left[-1]):
            return f"makes a place for the {card.name}"
    if move.target in COLUMN_NAMES and position.pile(move.target):
        return f"builds a run and uncovers the {left[-1].name}"
    return f"uncovers the {left[-1].name}"


def _coming(position: Position, line: Line) -> list[tuple[Card, str, Card | None]]:
    """Returns, for each move, the card that leads it, its destination, and the card it lands on."""
    coming = []
    for move in line:
        under = position.pile(move.target) if move.target in COLUMN_NAMES else ()
        coming.append((moving_cards(position, move)[0], move.target, under[-1] if under else None))
        position = play(position, move)
    return coming
