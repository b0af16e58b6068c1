"""Finding the messages that are marked in Python, templates and scripts."""

import json
import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from core.refusals import Refusal
from games import refusals
from games.engine import errors
from translations.compiling import ROOT

WORDINGS = ROOT / "static/js/rules/wordings.js"

_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
    "npgettext_lazy": DEFAULT_KEYWORDS["npgettext"],
}
_COMMENT = "Translators:"
_CALL = re.compile(r"\bn?p?gettext\(")
# The refusals that the browser's mirror of the rules gives by itself.
_MIRRORED: tuple[type[Refusal], ...] = (
    *errors.IllegalMove.__subclasses__(),
    *(errors.RunTooLongForEmptyColumn, errors.GameOver, errors.GamePaused, errors.NotPaused),
    *(errors.NothingToUndo, errors.TooFewToUndo, errors.NothingToRedo, errors.NotFinishable),
    *(refusals.NoPause, refusals.NoUndo, refusals.NoHelp, refusals.TooManyCommands),
)


class Unreadable(Exception):
    """A script marks a message in a way that would be missed."""


def wordings_script() -> str:
    """Returns the script that gives the browser the server's own sentences for the rules."""
    rows = (
        f'  {kind().reason}: ["{kind.code}", gettext({json.dumps(kind.wording)})],\n'
        for kind in _MIRRORED
    )
    return (
        "/** The code and the sentence of each of the rules' refusals. `scripts/messages` writes "
        'this file. */\n\nimport { gettext } from "../i18n.js";\n\n'
        f"export const WORDINGS = {{\n{''.join(rows)}}};\n"
    )


def template() -> Catalog:
    """Returns every marked message, with no translation."""
    catalogue = Catalog()
    for path in _sources():
        place = path.relative_to(ROOT).as_posix()
        for _, message, comments, context in _messages_in(path):
            catalogue.add(message, None, [(place, None)], auto_comments=comments, context=context)  # type: ignore[list-item]
    for entry in catalogue:
        entry.flags.clear()  # gettext's own checks would refuse another form of a card
    return catalogue


def _sources() -> Iterator[Path]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    for package in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        yield from sorted((ROOT / package).rglob("*.py"))
    templates = sorted(filter(Path.is_file, (ROOT / "templates").rglob("*")))
    yield from (path for path in templates if path.name != "README.md")
    yield from (path for path in sorted((ROOT / "static/js").rglob("*.js")) if path.stem != "i18n")


def _messages_in(path: Path) -> list[Any]:
    source = path.read_text("utf-8")
    if path.suffix not in (".py", ".js"):
        # That is nearly Python, but for the indentation.
        source = re.sub(r"(?m)^[ \t]+", "", templatize(source, path.name))
    if "gettext" not in source and "_(" not in source:
        return []
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    found = list(extract(method, BytesIO(source.encode()), _KEYWORDS, [_COMMENT], options, True))
    if method == "javascript" and len(found) != len(_CALL.findall(source)):
        raise Unreadable(
            f"{path.relative_to(ROOT)} has a call of gettext that cannot be extracted. Give each "
            "a plain string, and keep it out of another's arguments."
        )
    return found
