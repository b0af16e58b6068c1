"""Sentences in the reader's language, for code that must not import Django, such as the engine.

Other code takes gettext from Django, and only `Noun` and `listed` from here.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from string import Formatter
from typing import Any

_ENGLISH = NullTranslations()
_is_english = ContextVar("is_english", default=False)

translations: Any = _ENGLISH  # the site puts `django.utils.translation` here


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogues. It is translated when it is used."""
    return message


def gettext(message: str) -> str:
    return str(_active().gettext(message))


def pgettext(context: str, message: str) -> str:
    return str(_active().pgettext(context, message))


def npgettext(context: str, singular: str, plural: str, count: int) -> str:
    return str(_active().npgettext(context, singular, plural, count))


@contextmanager
def in_english() -> Iterator[None]:
    """Has this module's functions leave their messages as they are written."""
    token = _is_english.set(True)
    try:
        yield
    finally:
        _is_english.reset(token)


def _active() -> Any:
    return _ENGLISH if _is_english.get() else translations


class Noun:
    """A name with several forms, from which each sentence picks: `{card}`, `{card:the}`.

    A form with a capital gives one: `{card:The}`, and `{card:Name}` for the plain name. A form that
    the noun lacks is the same as "the". `static/js/i18n.js` does likewise.
    """

    def __init__(self, name: str, the: str, **cases: str) -> None:
        self._forms = {"name": name, "the": the, **cases}

    def __str__(self) -> str:
        return self._forms["name"]

    def __format__(self, form: str) -> str:
        text = self._forms.get(form.lower() or "name", self._forms["the"])
        return text[0].upper() + text[1:] if form[:1].isupper() else text

    @classmethod
    def all_of(cls, nouns: Iterable["Noun"]) -> "Noun":
        """Returns one noun for a list of them, such as "the 7 of hearts and the Ace of clubs"."""
        given = list(nouns)
        forms = {form for noun in given for form in noun._forms}
        return cls(**{form: listed(format(noun, form) for noun in given) for form in forms})


def listed(items: Iterable[object]) -> str:
    """Returns "a", "a and b", or "a, b and c"."""
    *others, last = map(str, items)
    if not others:
        return last
    # Translators: Between the items of a list, but for the last two.
    comma = pgettext("list", ", ")
    return pgettext("list", "{others} and {last}").format(others=comma.join(others), last=last)


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        text = super().format_field(value, format_spec)
        # Translators: The comma in 1,000.
        return text.replace(",", pgettext("number", ",")) if format_spec == "," else text


def fill(sentence: str, values: Mapping[str, object]) -> str:
    """Formats a sentence, with the language's own separator in a `{number:,}`."""
    return _Filler().format(sentence, **values)
