"""Judging a drill. A move is wrong if a search proves that it puts the goal out of reach."""

from functools import lru_cache

from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.history import History
from games.engine.moves import Move
from games.engine.names import card_name
from games.engine.piles import CELL_NAMES, HOME
from games.engine.position import Position
from games.engine.rules import legal_moves, moving_cards, play, run_length
from modes.lessons.lesson import Drill, Place, Status, Verdict


def judge(drill: Drill, history: History) -> Verdict:
    """Judges a drill by the first move that meets its goal or misses it, whatever follows."""
    position, left = history.start, drill.moves
    for index, step in enumerate(history.steps):
        for move in step:
            before, position, left = position, play(position, move), left - 1
            if not _still_to_go(drill, position):
                return Verdict(Status.DONE, drill.praise)
            if not right_move(drill, position, left):
                says = nudge_for(drill, before, move, number=drill.moves - left)
                return Verdict(Status.WRONG, says, undos=len(history.done) - index)
    return Verdict(Status.OPEN, move=str(right_move(drill, position, left)))


@lru_cache(maxsize=2000)
def right_move(drill: Drill, position: Position, left: int) -> Move | None:
    """Returns the first of at most `left` moves that meet the goal, if there are such."""
    for move in legal_moves(position) if _fewest_moves(drill, position) <= left else ():
        after = play(position, move)
        if not _still_to_go(drill, after) or right_move(drill, after, left - 1):
            return move
    return None


def nudge_for(drill: Drill, position: Position, move: Move, number: int) -> str:
    """Returns what to say of a wrong move, which was the `number`th of the drill."""
    if number == drill.moves:
        (last,) = _still_to_go(drill, position)
        text = _("Nearly there. {card:The} was ready to go home, with your last move.")
        return text.format(card=card_name(last))
    card, place = moving_cards(position, move)[0], _place_of(position, move)
    for nudge in drill.nudges:
        is_this_move = nudge.card in (None, str(card)) and nudge.to in (None, place)
        if is_this_move and nudge.on_move in (None, number):
            return str(nudge.says)
    is_later = drill.later_tip and number > (drill.advised_moves or drill.moves)
    tip = drill.later_tip if is_later else drill.tip
    text = _("Moving {card:the} there leaves too few moves.").format(card=card_name(card))
    return f"{text} {tip}"


def _place_of(position: Position, move: Move) -> Place:
    if move.target == HOME:
        return "home"
    if move.target in CELL_NAMES:
        return "cell"
    return "column" if position.pile(move.target) else "empty column"


def _still_to_go(drill: Drill, position: Position) -> set[Card]:
    """Returns the wanted cards that are not home, and those that must go before them."""
    return {
        Card(rank, card.suit)
        for card in drill.wanted
        for rank in range(position.foundations[card.suit] + 1, card.rank + 1)
    }


def _fewest_moves(drill: Drill, position: Position) -> int:
    """Returns a lower bound: a move for each card to go home, and for each run in their way."""
    going = _still_to_go(drill, position)
    moves = len(going)
    for column in position.columns:
        while not going.isdisjoint(column):
            length = run_length(column)
            column, run = column[:-length], column[-length:]
            if going.isdisjoint(column):  # only what lies on a card is in its way
                run = run[min(index for index, card in enumerate(run) if card in going) :]
            moves += not going.issuperset(run)
    return moves
