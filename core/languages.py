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


def language_asked(path: str, accepted: str, cookies: Mapping[str, str]) -> str:
    """Returns the language that was picked in this browser, or else its best in Accept-Language.

    Failing both, it is the site's, but English for a program that asks for none.
    """
    if is_from_a_program(path, accepted):
        return ENGLISH
    tags = _tags_in(accepted)
    offered = filter(None, map(known, [cookies.get(settings.LANGUAGE_COOKIE_NAME), *tags]))
    # A browser's socket may name no language either, so there the cookie still counts.
    is_silent_socket = path.startswith("/ws/") and not tags
    return next(offered, ENGLISH if is_silent_socket else settings.FREECELL_LANGUAGE)


def is_from_a_program(path: str, accepted: str) -> bool:
    """Says whether it is a call of the API that names no language, as a browser always does."""
    return path.startswith("/api/") and not _tags_in(accepted)


def _tags_in(accepted: str) -> list[str]:
    return [tag for tag, quality in parse_accept_lang_header(accepted) if quality and tag != "*"]
