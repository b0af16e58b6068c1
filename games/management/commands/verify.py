"""`freecell verify`: checks that the moves in a file are legal, and shows where they lead."""

import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.template.defaultfilters import pluralize

from games.engine.boards import format_board
from games.engine.importing import Dialect, ImportedGame
from games.engine.variants import STANDARD
from games.management.files import add_variant_option, chosen_variant, read_file
from games.wire.states import cards


class Command(BaseCommand):
    help = "Read a deal or board and its moves, and show the final position."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file to import (- for stdin)")
        parser.add_argument(
            "--dialect",
            choices=[dialect.value for dialect in Dialect],
            help="how the moves are written (default: work it out)",
        )
        add_variant_option(parser)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        game = read_file(options["file"], options["dialect"], chosen_variant(options["variant"]))
        self.stdout.write(_as_json(game) if options["json"] else _as_text(game))


def _as_json(game: ImportedGame) -> str:
    facts = {"deal": game.deal, "dialect": game.dialect, "moves": len(game.line)}
    variant = {} if game.start.variant == STANDARD else {"variant": str(game.start.variant)}
    return json.dumps({**facts, **variant, "won": game.end.is_won, **cards(game.end)})


def _as_text(game: ImportedGame) -> str:
    subject = game.start.variant.label(f"Deal {game.deal}" if game.deal else "A board")
    moves = f"{len(game.line)} legal move{pluralize(len(game.line))}"
    heading = f"{subject}: {moves} in the {game.dialect} dialect"
    if game.end.is_won:
        return f"{heading}, and a win."
    return f"{heading}, ending here:\n{format_board(game.end)}"
