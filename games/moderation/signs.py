"""The signs that a program played a game, or helped, each worded for a moderator to check."""

from statistics import median_low

from games.engine.autoplay import autoplay
from games.engine.cards import DECK
from games.engine.history import Action
from games.engine.moves import parse_line
from games.engine.piles import HOME
from games.engine.position import Position
from games.engine.rules import positions_along
from games.models import Game, Layout
from games.moderation import precedents
from games.moderation.routes import Route, Thought
from games.play.loaded import Play

FASTEST_HUMAN_MS = 300  # a move, on average over a whole game
COPIED_SHARE = 0.9  # of the winning line's positions

# Moves over par. For a flag they need no other sign, one, and both.
AT_PAR, VERY_NEAR, NEAR = 1, 3, 8
WORKED_OUT = 20  # positions tried besides the winning line: it is then no first attempt
EASY_PAR = len(DECK) + 15  # below it, there are too few moves to choose for nearness to tell

REAL_THOUGHT_MS = 3000  # before a hard move,
REAL_THOUGHT_RATIO = 2  # and against an easy one

FEWEST_PRECEDENTS = 5
LEAP = 15  # moves nearer to par than the player's usual win


def inhuman_pace(play: Play) -> str | None:
    history = play.history
    moves = [entry.command.move for entry in play.entries if entry.command.action is Action.MOVE]
    count = sum(1 for move in moves if move and move.target != HOME)
    pace = history.clock.read(history.at_ms) // max(count, 1)
    if count and pace < FASTEST_HUMAN_MS:
        return f"An inhuman pace: {count} moves, not counting those home, at {pace} ms each."
    return None


def copied_line(layout: Layout, route: Route) -> str | None:
    solution = parse_line(layout.solution)
    own = {_waypoint(step.before) for step in route.steps}
    shared = own & set(map(_waypoint, positions_along(layout.position, solution)))
    if solution and len(shared) >= COPIED_SHARE * len(own):
        return f"The solver's own line: {len(shared)} of {len(own)} positions are the same."
    return None


def solvers_help(game: Game, route: Route) -> str | None:
    """Words what any solver's line leaves behind: a first attempt near par, and other signs."""
    layout = game.layout
    if not (layout.solution and layout.par):  # without a line, par is only some player's win
        return None
    par = layout.par_at_least or layout.par  # an unproved par may be loose, and a bound is not
    over = route.moves - par
    if over > NEAR or par < EASY_PAR:
        return None
    tried = route.strayed + precedents.commands_before(game)
    if tried >= WORKED_OUT or _is_usual_for_deal(game, par):
        return None
    signs = [sign for sign in (_little_thought(route.thought), _record(game, over)) if sign]
    # Thought can be acted, and a new account has no record, so the nearest wins need neither.
    is_at_par = over <= AT_PAR and layout.par_at_least is not None
    if len(signs) < (0 if is_at_par else 1 if over <= VERY_NEAR else 2):
        return None
    return " ".join([_nearness(layout, route, tried), *signs])


def _nearness(layout: Layout, route: Route, tried: int) -> str:
    moves = f"{route.moves} moves"
    if route.circling:
        moves += f" (and {route.circling} that went in a circle)"
    par = f"{'a proved' if layout.par_proved else 'an unproved'} par of {layout.par}"
    return f"Near par at the first attempt: {moves} against {par}. Other moves tried: {tried}."


def _is_usual_for_deal(game: Game, par: int) -> bool:
    """Returns whether most other players also come near par on this deal."""
    others = precedents.others_wins(game)
    return len(others) >= FEWEST_PRECEDENTS and median_low(others) - par <= NEAR


def _little_thought(thought: Thought | None) -> str | None:
    if not thought or thought.hard_ms >= max(REAL_THOUGHT_MS, REAL_THOUGHT_RATIO * thought.easy_ms):
        return None
    return (
        f"Little extra thought before {thought.hard_moves} hard moves: a median of "
        f"{thought.hard_ms / 1000:.1f} s, against {thought.easy_ms / 1000:.1f} s for easy ones."
    )


def _record(game: Game, over: int) -> str | None:
    """Words how the win stands out from its player's others, or how they all stand out."""
    wins = precedents.recent_wins(game)
    if len(wins) < FEWEST_PRECEDENTS:
        return None
    usual = median_low(moves for moves, _ in wins)
    if usual - over >= LEAP:
        return f"Unlike the player: their last {len(wins)} wins were a median of {usual} over par."
    alike = sum(moves <= NEAR and undos < WORKED_OUT for moves, undos in wins)
    if 2 * alike > len(wins):
        return (
            f"A habit: {alike} of their last {len(wins)} wins were within {NEAR} moves of par, "
            f"with under {WORKED_OUT} undos."
        )
    return None


def _waypoint(position: Position) -> object:
    """Returns a key that is the same whichever cells are used and however safe cards go home."""
    return autoplay(position)[1].shape()
