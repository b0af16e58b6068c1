"""What every template has for the reader's language, beside Django's `i18n`."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from core import formats, words
from core.languages import ENGLISH, LANGUAGES

register = template.Library()
register.filter("day", formats.day, expects_localtime=True)
register.filter("nth", formats.nth)
register.filter("listed", words.listed)


@register.simple_tag
def browser_messages() -> str:
    """Loads the scripts' translations. Put it before any module: they run in order."""
    if (language := get_language()) == ENGLISH:
        return ""
    return format_html('<script defer src="{}"></script>', static(f"js/messages/{language}.js"))


@register.inclusion_tag("parts/language_picker.html")
def language_picker() -> dict[str, object]:
    code = get_language()
    return {"languages": LANGUAGES, "current": code, "own_name": LANGUAGES.get(code, code)}
