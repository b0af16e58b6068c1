"""Previews of a game's pages, and what any mode may show of a game."""

from django.utils.text import capfirst

from games.access import sight
from games.engine.position import Position
from games.models import Entrant, Game, Result
from games.modes import mode_of
from games.previews.preview import STRANGER, Figure, Picture, Preview
from games.templatetags.game_figures import clock


def shown_game(game_id: str) -> Game | None:
    """Returns the game, if a preview may show it.

    Returns None for an exercise, a voided game, a banned player's, or one that may not be watched.
    """
    game = sight.known_game(STRANGER, game_id)
    if game.exercise or (game.player and not game.player.is_active):
        return None
    is_shown = not game.result.voided if hasattr(game, "result") else sight.consents(game.player)
    return game if is_shown else None


def opening_of(game: Game) -> Position | None:
    """Returns the game's starting position, or None if a preview may not show it.

    It may not even where onlookers may watch: a picture comes unasked to those yet to play.
    """
    return game.layout.position if game.public and not game.is_embargoed else None


def score_of(entrant: Entrant, label: str) -> Figure:
    """Returns a figure with the entrant's time if they won, or else their cards home."""
    time = clock(entrant.elapsed_ms or 0)
    return Figure(time if entrant.is_won else f"{entrant.cards_home} home", label)


def of_replay(game_id: str) -> Preview | None:
    """Returns the preview of a game's replay."""
    game = shown_game(game_id)
    if not game:
        return None
    player = game.player_name
    heading, description = f"Watch {player} play", f"Watch {player} play, move by move."
    if win := _timed_win(game):
        winner = player if game.player else capfirst(player)  # a username keeps its case
        heading = f"{winner} {mode_of(game).win_word}"
        description = f"Watch {player} win in {clock(win.elapsed_ms)} and {win.moves} moves."
    return Preview(
        title=f"FreeCell replay: {game.title}",
        description=description,
        picture=_picture(game, heading),
    )


def of_challenge(game_id: str) -> Preview | None:
    """Returns the preview of a challenge to beat a game."""
    game = shown_game(game_id)
    if not (game and game.is_a_challenge):
        return None
    win = _timed_win(game)
    feat = f", who {mode_of(game).win_word} in {clock(win.elapsed_ms)}" if win else ""
    return Preview(
        title=f"FreeCell challenge: {game.title}",
        description=f"Can you beat {game.player_name}{feat}?",
        picture=_picture(game, f"Can you beat {game.player_name}?"),
    )


def _timed_win(game: Game) -> Result | None:
    """Returns the game's result, if it is a win whose time a preview may show."""
    is_shown = game.is_a_challenge and game.result.is_won and not game.is_embargoed
    return game.result if is_shown else None


def _picture(game: Game, heading: str) -> Picture:
    figures: tuple[Figure, ...] = ()
    if win := _timed_win(game):
        time = Figure(clock(win.elapsed_ms), "with hints" if win.assisted else "time")
        figures = (time, Figure(str(win.moves), "moves"))
    return Picture(eyebrow=game.title, heading=heading, figures=figures, cards=opening_of(game))
