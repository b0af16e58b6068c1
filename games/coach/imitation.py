"""Games that the solver plays as a person might, for a demonstration."""

import random

from games.coach.asking import answer
from games.engine.history import Action, PlayerCommand
from games.engine.rules import legal_moves
from games.play.loaded import Play
from games.play.log import PendingEntry
from games.solver import pool


def play_out(play: Play, dice: random.Random, pace: float) -> list[PendingEntry]:
    """Plays a game to its end by the solver's lines, with slips, and returns the entries.

    A slip that loses is usually undone, if the terms allow.
    """
    pending: list[PendingEntry] = []

    def do(command: PlayerCommand) -> None:
        thought_ms = round(pace * 1000 * dice.lognormvariate(0, 0.6))
        pending.append(play.judge_at(command, play.history.at_ms + thought_ms))
        play.accept(pending[-1])

    while not play.history.finishable and not play.history.is_over:
        line = answer(lambda: pool.request_finish(play.history.position)).line
        if not line:
            may_undo = play.game.undo_allowed and play.history.done
            do(PlayerCommand(Action.UNDO if may_undo and dice.random() < 0.7 else Action.RESIGN))
            continue
        slip_at = round(dice.expovariate(pace / 50))
        for move in line[:slip_at]:
            if not play.history.finishable:
                do(PlayerCommand(Action.MOVE, move))
        if not play.history.finishable:
            do(PlayerCommand(Action.MOVE, dice.choice(legal_moves(play.history.position))))
    if not play.history.is_over:
        do(PlayerCommand(Action.FINISH))
    return pending
