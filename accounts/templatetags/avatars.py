"""A picture for every name, which nobody has to upload or moderate."""

from functools import lru_cache
from zlib import crc32

from django import template
from django.utils.html import format_html

from accounts.signing_in.names import DEMO_PREFIX

register = template.Library()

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
