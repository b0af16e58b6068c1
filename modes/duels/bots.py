"""The site's own players. Each plays a known win as a person might, so it needs no solver."""

import random
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from games.engine.history import Action, PlayerCommand
from games.engine.moves import Line, Move
from games.engine.piles import CELL_NAMES, HOME
from games.engine.rules import legal_moves, play
from games.models import StockedDeal
from games.play.loaded import Play
from games.play.log import PendingEntry

_QUICKEST_MS = 300
_LONG_THOUGHTS = 0.05  # of its moves


class Style(NamedTuple):
    pace: float  # seconds of thought for a typical move
    slips: float  # how likely each move is to begin a detour, which is then undone
    failures: float  # how likely it is to lose its way for good
    is_direct: bool  # whether it finds a short win, or a roundabout one


class Level(NamedTuple):
    key: str  # also names its face, in static/img/bots/
    name: str  # as it is stored: in English, with a space so that no account can have it
    usual_seconds: int  # the median of its wins; a test holds it to that
    style: Style

    @property
    def label(self) -> str:
        """Returns its name in the reader's language."""
        return gettext(self.name)


LEVELS = {
    level.key: level
    for level in [
        # Translators: The name of a computer opponent.
        Level("tortoise", gettext_noop("Tortoise bot"), 540, Style(4.7, 0.12, 0.25, False)),
        # Translators: The name of a computer opponent.
        Level("badger", gettext_noop("Badger bot"), 360, Style(3.4, 0.09, 0.1, False)),
        # Translators: The name of a computer opponent.
        Level("otter", gettext_noop("Otter bot"), 240, Style(2.5, 0.06, 0.04, False)),
        # Translators: The name of a computer opponent.
        Level("fox", gettext_noop("Fox bot"), 120, Style(1.65, 0.05, 0.01, True)),
        # Translators: The name of a computer opponent.
        Level("falcon", gettext_noop("Falcon bot"), 60, Style(0.85, 0.03, 0, True)),
    ]
}


def play_out(
    game: Play, deal: StockedDeal, style: Style, dice: random.Random
) -> list[PendingEntry]:
    """Plays a game that has a deadline to its end, and returns the entries, all of them judged."""
    player = _Player(game, style, dice)
    line = deal.winning_line(is_direct=style.is_direct)
    if dice.random() < style.failures:
        player.follow(line[: round(len(line) * dice.uniform(0.2, 0.5))])
        player.take_back(player.wander(dice.randint(4, 10)))
        player.wander(dice.randint(8, 25))
    else:
        player.follow(line)
    player.end()
    return player.pending


class _Player:
    def __init__(self, game: Play, style: Style, dice: random.Random) -> None:
        self.game, self.style, self.dice = game, style, dice
        self.pending: list[PendingEntry] = []
        self.pace = style.pace * dice.lognormvariate(0, 0.15)  # it has good days and bad ones

    @property
    def is_done(self) -> bool:
        return self.game.history.finishable or self.game.history.is_over

    def follow(self, line: Line) -> None:
        """Plays along `line`, which has autoplay's moves written out, with a slip now and then."""
        while not self.is_done and self.game.history.moves < len(line):
            if self.dice.random() < self.style.slips:
                self.take_back(self.wander(self.dice.randint(1, 4)))
            if not self.is_done:
                self.move(line[self.game.history.moves])

    def wander(self, most: int) -> int:
        """Makes moves that look useful, and reach no position twice. Returns how many it made."""
        seen = {self.game.history.position.shape()}
        for made in range(most):
            position = self.game.history.position
            moves = sorted(legal_moves(position), key=self.appeal, reverse=True)
            move = next((move for move in moves if play(position, move).shape() not in seen), None)
            if self.is_done or not move:
                return made
            self.move(move)
            seen.add(self.game.history.position.shape())
        return most

    def appeal(self, move: Move) -> float:
        return self.dice.random() + 0.5 * (move.target == HOME) - 0.5 * (move.target in CELL_NAMES)

    def move(self, move: Move) -> None:
        history = self.game.history
        thought = 1.3 - history.position.cards_home / 52  # the end of a game is the easy part
        if not history.seq or self.dice.random() < _LONG_THOUGHTS:
            thought *= 4
        self.send(PlayerCommand(Action.MOVE, move, autoplay=True), thought)

    def take_back(self, count: int) -> None:
        """Undoes moves: slowly at first, to see the mistake, and then quickly."""
        for undone in range(count):
            if not self.is_done:
                self.send(PlayerCommand(Action.UNDO), 0.1 if undone else 1.5)

    def end(self) -> None:
        if self.game.history.is_over:
            return
        if self.game.history.finishable:
            self.send(PlayerCommand(Action.FINISH), 0.3)
        else:
            self.send(PlayerCommand(Action.RESIGN), 5)

    def send(self, command: PlayerCommand, thought: float) -> None:
        wait_ms = round(1000 * self.pace * thought * self.dice.lognormvariate(0, 0.55))
        at_ms = self.game.history.at_ms + max(wait_ms, _QUICKEST_MS)
        deadline = self.game.game.deadline_ms
        if deadline is not None and at_ms >= deadline:
            command, at_ms = PlayerCommand(Action.EXPIRE), deadline
        self.pending.append(self.game.judge_at(command, at_ms))
        self.game.accept(self.pending[-1])
