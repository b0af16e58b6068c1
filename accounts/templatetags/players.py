"""How pages show a player: the name, the unread notices, and a picture that nobody uploads."""

import re
from functools import lru_cache
from zlib import crc32

from django import template
from django.utils.html import format_html, format_html_join

from accounts.inbox import unread_count
from accounts.signing_in.names import DEMO_PREFIX

register = template.Library()
register.simple_tag(unread_count)

_LONG_WORD = re.compile(r"(\S{13,})")
_COLOURS, _RIMS = 12, 4  # as static/css/components/players.css has them


@register.simple_tag
def avatar(player: object, look: str = "") -> str:
    """Draws a player's initial, in colours that follow from the name. `look` is a CSS class."""
    return _avatar(str(player), look)


@lru_cache(maxsize=2048)
def _avatar(name: str, look: str) -> str:
    rim, colour = divmod(crc32(name.lower().encode()) % (_COLOURS * _RIMS), _COLOURS)
    initial = name.removeprefix(DEMO_PREFIX)[:1].upper()
    markup = '<i class="avatar colour-{} rim-{} {}" data-initial="{}" aria-hidden="true"></i>'
    return format_html(markup, colour, rim, look, initial)


@register.filter
def unbroken(text: object) -> str:
    """Marks a sentence's long words, so that a name is cut short and not broken over lines."""
    markup = '<span class="unbroken" title="{0}">{0}</span>'
    parts = _LONG_WORD.split(str(text))
    parts[1::2] = [format_html(markup, word) for word in parts[1::2]]
    return format_html_join("", "{}", ([part] for part in parts))
