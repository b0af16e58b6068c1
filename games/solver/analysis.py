"""What is known of a position and each of its moves, and what to search for next. Pure Python."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine.cards import DECK
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.rules import legal_moves
from games.solver.answers import Proof, Verdict

_LOST = Proof(Verdict.LOST, None, None)
_NOTHING_KNOWN = Proof(Verdict.UNKNOWN, None, 0)


class Depth(Enum):
    """How hard one search looks."""

    GLANCE = auto()  # for a win, in a small search
    JUDGE = auto()  # the same, and a moment's proof
    DECIDE = auto()  # for a verdict, in every search that a hint may use
    PROVE = auto()  # for the shortest win, for about a second


SLOW = (Depth.DECIDE, Depth.PROVE)


class Question(NamedTuple):
    depth: Depth
    move: Move | None  # it is about the position after this, or with none, the position itself


class Analysis:
    """An analysis as far as it has got. It goes to a worker and back for each part of the work."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.after = dict.fromkeys(legal_moves(position), _NOTHING_KNOWN)
        self.own = Proof(Verdict.WINNABLE, (), 0) if position.is_won else _NOTHING_KNOWN
        subjects = [None, *self.after]
        self._questions = [
            Question(Depth.GLANCE, None),
            *(Question(Depth.JUDGE, move) for move in subjects),
            *(Question(Depth.DECIDE, move) for move in subjects),
            Question(Depth.PROVE, None),
        ]
        self.note(None, Proof(Verdict.UNKNOWN, None, len(DECK) - position.cards_home))

    @property
    def next_question(self) -> Question | None:
        """The next search that could add anything, or None if the analysis is complete."""
        return next(filter(self._is_open, self._questions), None)

    @property
    def next_depth(self) -> Depth | None:
        question = self.next_question
        return question.depth if question else None

    def known_of(self, move: Move | None) -> Proof:
        return self.after[move] if move else self.own

    def answer(self, question: Question, found: Proof) -> None:
        """Takes in a search's result. The question is not asked again, whatever that was."""
        self._questions.remove(question)
        self.note(question.move, found)

    def note(self, move: Move | None, found: Proof) -> None:
        """Takes in a fact about the position, or the one after `move`, and all that follows."""
        if move:
            self.after[move] = _combined(self.after[move], found)
            if found.line is not None:
                self.own = _combined(self.own, Proof(found.verdict, (move, *found.line), 0))
        else:
            self.own = _combined(self.own, found)
        if self.position.is_won:
            return
        bounds = [known.at_least for known in self.after.values() if known.at_least is not None]
        by_moves = Proof(Verdict.UNKNOWN, None, 1 + min(bounds)) if bounds else _LOST
        self.own = _combined(self.own, by_moves)
        for other, known in self.after.items():
            self.after[other] = _combined(known, self._implied_after(other))

    def ranked(self) -> list[tuple[Move, Proof]]:
        """Returns each move with what is known after it: wins from the shortest, losses last."""

        def place(entry: tuple[Move, Proof]) -> tuple[bool, bool, int, bool]:
            move, known = entry
            is_chosen = (move,) == (self.own.line or ())[:1]
            return known == _LOST, known.line is None, len(known.line or ()), not is_chosen

        return sorted(self.after.items(), key=place)

    def _implied_after(self, move: Move) -> Proof:
        """Returns what the position's own result says of the position after a move."""
        line, at_least = self.own.line, self.own.at_least
        if at_least is None:
            return _LOST
        if line and line[0] == move:
            return Proof(Verdict.WINNABLE, line[1:], at_least - 1)
        return Proof(Verdict.UNKNOWN, None, at_least - 1)

    def _is_open(self, question: Question) -> bool:
        known = self.known_of(question.move)
        match question.depth:
            case Depth.GLANCE | Depth.DECIDE:
                return known.verdict is Verdict.UNKNOWN
            case Depth.JUDGE:
                return known.verdict is not Verdict.LOST and not known.is_proved
        return known.verdict is Verdict.WINNABLE and not known.is_proved


def _combined(known: Proof, found: Proof) -> Proof:
    """Returns the shorter line, which is the known one in a tie, with the higher bound."""
    if known.at_least is None or found.at_least is None:
        return _LOST
    lines = [proof.line for proof in (known, found) if proof.line is not None]
    verdict = Verdict.WINNABLE if lines else Verdict.UNKNOWN
    return Proof(verdict, min(lines, key=len, default=None), max(known.at_least, found.at_least))
