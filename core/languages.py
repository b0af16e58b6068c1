"""The languages that are offered, and which of them a request asks for."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.translation.trans_real import parse_accept_lang_header

# Each by its own name. docs/translating.md says how to add one.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "ja": "日本語",
}
ENGLISH = "en"
# Accented and longer English, for finding what is unmarked or does not fit. It counts as Greek,
# so that Django's own words and the browser's dates are not in plain Latin letters either.
PSEUDO = "el-xa"

_SERVED = (*LANGUAGES, PSEUDO)


def known(code: str | None) -> str | None:
    """Returns the language that serves a tag such as "de-AT", or None if there is none."""
    tag = (code or "").lower()
    return next((name for name in (tag, tag.partition("-")[0]) if name in _SERVED), None)


def language_asked(accepted: str, cookies: Mapping[str, str], *, is_page: bool) -> str:
    """Returns the language that was picked in this browser, or else its best in Accept-Language.

    Failing both, it is the site's, but English for a program that asks for none.
    """
    tags = [tag for tag, quality in parse_accept_lang_header(accepted) if quality and tag != "*"]
    offered = filter(None, map(known, [cookies.get(settings.LANGUAGE_COOKIE_NAME), *tags]))
    return next(offered, settings.FREECELL_LANGUAGE if tags or is_page else ENGLISH)
