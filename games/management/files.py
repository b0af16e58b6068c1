"""Reading a game from a file that a command was given."""

import sys
from pathlib import Path

from django.core.management.base import CommandError, CommandParser

from core.refusals import Refusal
from games.engine.importing import MAX_IMPORT_BYTES, ImportedGame, read_game
from games.engine.variants import Variant, parse_variant


def add_variant_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--variant",
        metavar="COLUMNSxCELLS",
        help="such as 8x2 (default: the one that a file names, or else 8x4)",
    )


def chosen_variant(text: str | None) -> Variant | None:
    """Returns the variant that `--variant` names, or None if it was not given."""
    try:
        return None if text is None else parse_variant(text)
    except Refusal as refusal:
        raise CommandError(str(refusal)) from None


def file_title(name: str) -> str:
    return "Standard input" if name == "-" else name


def read_file(
    name: str,
    dialect: str | None = None,
    variant: Variant | None = None,
    missing: str = "There is no such file.",
) -> ImportedGame:
    """Returns the game in a file, or raises a `CommandError` that names the file and the cause."""
    try:
        return read_game(_first_bytes(name), dialect, variant)
    except FileNotFoundError:
        cause = missing
    except OSError as error:
        cause = f"{error.strerror}."
    except Refusal as refusal:
        cause = str(refusal)
    raise CommandError(f"{file_title(name)}: {cause}")


def _first_bytes(name: str) -> bytes:
    """Reads up to one byte over the limit, which is enough for the import to be refused."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_IMPORT_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_IMPORT_BYTES + 1)
