import re

from django import template
from django.utils.html import format_html, format_html_join

register = template.Library()

_LONG_WORD = re.compile(r"(\S{13,})")


@register.filter
def unbroken(text: object) -> str:
    """Marks a sentence's long words, so that a name is cut short and not broken over lines."""
    markup = '<span class="unbroken" title="{0}">{0}</span>'
    parts = _LONG_WORD.split(str(text))
    parts[1::2] = [format_html(markup, word) for word in parts[1::2]]
    return format_html_join("", "{}", ([part] for part in parts))
