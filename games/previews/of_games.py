"""Previews of a game's pages, and what any mode may show of a game."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.access import sight
from games.engine.position import Position
from games.models import Entrant, Game, Result
from games.modes import mode_of
from games.previews.preview import STRANGER, Figure, Picture, Preview, drawable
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
    # Translators: How many cards a player got to the foundations. There is little room.
    home = ngettext("{count} home", "{count} home", entrant.cards_home)
    time = clock(entrant.elapsed_ms or 0)
    value = time if entrant.is_won else home.format(count=entrant.cards_home)
    return Figure(value, drawn_name(label))


def drawn_name(name: str) -> str:
    """Returns a player's name for a picture, or words in its place if the fonts lack its script."""
    # Translators: In a picture, in place of a name that cannot be drawn. It should need no case.
    return drawable(name, _("someone"))


def of_replay(game_id: str) -> Preview | None:
    """Returns the preview of a game's replay."""
    game = shown_game(game_id)
    if not game:
        return None
    player = game.player_name
    drawn = drawn_name(player)
    if win := _timed_win(game):
        heading = _("{name} won").format(name=drawn)
        if _has_rivals(game):
            # Translators: {name} got every card home, in a race that someone else may have won.
            heading = _("{name} finished").format(name=drawn)
        if not (game.player and drawn == player):  # a username keeps its case
            heading = capfirst(heading)
        description = ngettext(
            "Watch {player} win in {time} and {count} move.",
            "Watch {player} win in {time} and {count} moves.",
            win.moves,
        ).format(player=player, time=clock(win.elapsed_ms), count=win.moves)
    else:
        heading = _("Watch {player} play").format(player=drawn)
        description = _("Watch {player} play, move by move.").format(player=player)
    return Preview(
        # Translators: {game} is a title, such as "Deal 1".
        title=_("FreeCell replay: {game}").format(game=game.title),
        description=description,
        picture=_picture(game, heading),
    )


def of_challenge(game_id: str) -> Preview | None:
    """Returns the preview of a challenge to beat a game."""
    game = shown_game(game_id)
    if not (game and game.is_a_challenge):
        return None
    question = description = _("Can you beat {player}?")
    time = ""
    if win := _timed_win(game):
        time = clock(win.elapsed_ms)
        description = (
            _("Can you beat {player}, who finished in {time}?")
            if _has_rivals(game)
            else _("Can you beat {player}, who won in {time}?")
        )
    return Preview(
        # Translators: {game} is a title, such as "Deal 1".
        title=_("FreeCell challenge: {game}").format(game=game.title),
        description=description.format(player=game.player_name, time=time),
        picture=_picture(game, question.format(player=drawn_name(game.player_name))),
    )


def _has_rivals(game: Game) -> bool:
    return mode_of(game).win_word != "won"


def _timed_win(game: Game) -> Result | None:
    """Returns the game's result, if it is a win whose time a preview may show."""
    is_shown = game.is_a_challenge and game.result.is_won and not game.is_embargoed
    return game.result if is_shown else None


def _picture(game: Game, heading: str) -> Picture:
    figures: tuple[Figure, ...] = ()
    if win := _timed_win(game):
        # Translators: Under the time that a game took.
        label = _("with hints") if win.assisted else _("time")
        # Translators: Under the number of moves.
        moves = ngettext("move", "moves", win.moves)
        figures = (Figure(clock(win.elapsed_ms), label), Figure(str(win.moves), moves))
    return Picture(eyebrow=game.title, heading=heading, figures=figures, cards=opening_of(game))
