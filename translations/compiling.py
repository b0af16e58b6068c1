"""Compiling the catalogues, for Django and for the browser. Installing the project runs this.

The build loads this file by itself, with only Babel at hand, so it imports nothing of the site.
"""

import gettext
import json
import re
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = Path(__file__).parent
ROOT = FOLDER.parent
PSEUDO = "el_XA"

# What a translation has to leave as it is: fields, tags and entities.
MARKUP = re.compile(r"%\(\w+\)[sd]|%%|\{[^{}]*\}|<[^<>]+>|&#?\w+;")

_ACCENTS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ",
)
_LONGER_BY = 0.4
_NOT_WORDS = ("date format", "card letters")  # contexts


class CompileOnBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_all()


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, path.stem, abort_invalid=True)


def texts(string: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Returns the forms of a message's id or translation: one, unless it is a plural."""
    return [string or ""] if string is None or isinstance(string, str) else list(string)


def compile_all() -> None:
    catalogues = {path.stem: read(path) for path in sorted(FOLDER.glob("*.po"))}
    catalogues[PSEUDO] = _pseudo(next(iter(catalogues.values())))
    for locale, catalogue in catalogues.items():
        compiled = ROOT / f"freecell_site/locale/{locale}/LC_MESSAGES/django.mo"
        compiled.parent.mkdir(parents=True, exist_ok=True)
        with compiled.open("wb") as file:
            write_mo(file, catalogue)
        script = ROOT / f"static/js/messages/{locale.lower().replace('_', '-')}.js"
        script.parent.mkdir(exist_ok=True)
        messages = json.dumps(_for_browser(catalogue), ensure_ascii=False, indent=0)
        script.write_text(f"globalThis.translations = {messages};\n", "utf-8")


def _for_browser(catalogue: Catalog) -> dict[str, str | dict[str, str]]:
    """Returns the scripts' messages, with each plural under the names that `Intl` gives them."""
    category, index = (
        Locale.parse(catalogue.locale).plural_form,
        gettext.c2py(catalogue.plural_expr),
    )
    indexes = {category(count): index(count) for count in range(200, -1, -1)}
    messages: dict[str, str | dict[str, str]] = {}
    for message in catalogue:
        forms = texts(message.string)
        is_in_a_script = any(path.endswith(".js") for path, _ in message.locations)
        if is_in_a_script and all(forms) and not message.fuzzy:
            key = "\x04".join(filter(None, [message.context, texts(message.id)[0]]))
            plurals = {"other": forms[-1]} | {
                name: forms[at] for name, at in indexes.items() if at < len(forms)
            }
            messages[key] = plurals if message.pluralizable else forms[0]
    return messages


def _pseudo(source: Catalog) -> Catalog:
    """Returns the pseudo-language, which has every message of `source`."""
    catalogue = Catalog("el", fuzzy=False)
    for message in source:
        if message.id:
            forms = [_stretched(text, message) for text in texts(message.id)]
            string = tuple(forms) if message.pluralizable else forms[0]
            catalogue.add(message.id, string, message.locations, context=message.context)
    return catalogue


def _stretched(text: str, message: Message) -> str:
    """Returns a text with each word accented, and longer by repeating its last letter."""

    def stretch(match: re.Match[str]) -> str:
        word = match["word"]
        if not word:
            return match[0]
        return (word + word[-1] * round(len(word) * _LONGER_BY)).translate(_ACCENTS)

    if message.context in _NOT_WORDS:
        return text
    return re.sub(f"{MARKUP.pattern}|(?P<word>[A-Za-z]+)", stretch, text)
