"""How pages show a player: the name, the unread notices, and a picture that nobody uploads."""

import re
from functools import lru_cache
from zlib import crc32

from django import template
from django.utils.html import format_html, format_html_join

from accounts.inbox import unread_count
from accounts.pictures import slot_for
from accounts.signing_in.names import DEMO_PREFIX
from core.words import listed

register = template.Library()
register.simple_tag(unread_count)

# Japanese has no spaces, and is broken anywhere, so a run of it is not a word.
_LONG_WORD = re.compile(r"([^\s\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{13,})")
_RIGHT_TO_LEFT = re.compile(r"([\u0590-\u08ff][\u0590-\u08ff\d_-]*)")
_COLOURS, _RIMS = 12, 4  # as static/css/components/players.css has them


@register.simple_tag
def avatar(player: object, look: str = "") -> str:
    """Shows the picture that a player has chosen, or else their chip. `look` is a CSS class."""
    return _chip(str(player), look, has_slot=True)


@register.simple_tag
def chip(name: object, look: str = "") -> str:
    """Draws an initial, in colours that follow from the name. It is never a player's picture."""
    return _chip(str(name), look, has_slot=False)


@lru_cache(maxsize=2048)
def _chip(name: str, look: str, *, has_slot: bool) -> str:
    rim, colour = divmod(crc32(name.lower().encode()) % (_COLOURS * _RIMS), _COLOURS)
    initial = name.removeprefix(DEMO_PREFIX)[:1].title()[:1]  # a capital can be two letters
    markup = '<i class="avatar colour-{} rim-{} {}" data-initial="{}" aria-hidden="true">{}</i>'
    return format_html(markup, colour, rim, look, initial, slot_for(name) if has_slot else "")


@register.filter
def unbroken(text: object) -> str:
    """Marks a sentence's long words, so that a name is cut short and not broken over lines."""
    markup = '<span class="unbroken" title="{0}">{0}</span>'
    parts = _LONG_WORD.split(str(text))
    parts[::2] = map(_isolated, parts[::2])
    parts[1::2] = [format_html(markup, word) for word in parts[1::2]]
    return format_html_join("", "{}", ([part] for part in parts))


def _isolated(text: str) -> str:
    """Keeps each right-to-left name from changing places with the numbers and names beside it."""
    parts = _RIGHT_TO_LEFT.split(text)
    parts[1::2] = [format_html("<bdi>{}</bdi>", name) for name in parts[1::2]]
    return format_html_join("", "{}", ([part] for part in parts))


@register.filter
def names(players: list[str]) -> str:
    """Lists names as a sentence does, such as "ada, ben and cy"."""
    return unbroken(listed(players)) if players else ""
