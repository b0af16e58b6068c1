"""Making a table, and dealing its next game."""

from django.db import transaction

from accounts.visitors import Visitor
from games.access.sight import known_game
from games.dealing.casual import winnable_deal
from games.dealing.creating import start_after, unsaved_game
from games.engine.moves import Line
from games.engine.variants import STANDARD, Variant, parse_variant
from games.limits import NEW_GAMES, spend_on_logs
from games.models import Game, Layout
from games.modes import CASUAL
from games.play.loaded import MAX_COMMANDS, Play
from games.solver.answers import Difficulty
from modes.tables import seats
from modes.tables.mode import SHARED
from modes.tables.models import Deal, Table, Turns
from modes.tables.refusals import DealNotOver, NotACasualGame

_FIRST_SEAT = 1


def create(
    visitor: Visitor,
    *,
    turns: Turns = Turns.FREE,
    deal: int | None = None,
    difficulty: Difficulty | None = None,
    variant: Variant = STANDARD,
) -> Table:
    """Makes a table that the visitor hosts. Its deal is chosen as a casual game's is."""
    NEW_GAMES.spend(visitor)
    number = winnable_deal(variant, difficulty) if deal is None else deal
    game = _start(Layout.objects.numbered(number, variant))
    return _lay(visitor, game, turns, difficulty)


def create_from(visitor: Visitor, game_id: str, *, turns: Turns = Turns.FREE) -> Table:
    """Makes a table at the position of the visitor's casual game, which goes on apart from it."""
    source = known_game(visitor, game_id)
    # Any other kind could be a contest, or practice on the deal of one.
    if source.kind != CASUAL.kind or not source.is_played_by(visitor):
        raise NotACasualGame
    spend_on_logs(visitor, source)
    history = Play.load(source).history
    if history.is_over or history.moves >= MAX_COMMANDS:
        raise NotACasualGame
    NEW_GAMES.spend(visitor)
    return _lay(visitor, _start(source.layout, history.line), turns)


def deal_next(visitor: Visitor, table_id: str) -> None:
    """Deals a new game for the same seats. If another seat has just done so, that one stands."""
    NEW_GAMES.spend(visitor)
    with seats.changing(table_id) as table:
        seats.require_seat(table, visitor)
        if not hasattr(table.game, "result"):
            if table.game.has_move or table.deals.count() == 1:
                raise DealNotOver
            return
        variant = parse_variant(table.game.layout.variant)
        number = winnable_deal(variant, Difficulty(table.difficulty) if table.difficulty else None)
        game = _start(Layout.objects.numbered(number, variant))
        Deal.objects.create(game=game, table=table)
        Table.objects.filter(pk=table_id).update(game=game)


def _start(layout: Layout, line: Line = ()) -> Game:
    return start_after(unsaved_game(Visitor(), SHARED, layout), line, seat=_FIRST_SEAT).game


def _lay(host: Visitor, game: Game, turns: Turns, difficulty: Difficulty | None = None) -> Table:
    with transaction.atomic():
        table = Table.objects.create(game=game, turns=turns, difficulty=difficulty or "")
        Deal.objects.create(game=game, table=table)
        seats.sit(table, host)
    return table
