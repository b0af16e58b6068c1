"""A guest's name in a room or at a table. What is cached, or is a refusal's field, is English."""

from core.words import gettext

_GUEST = "Guest "  # no account's name has a space in it


def guest_called(name: str | int) -> str:
    # Translators: {name} is what a guest typed, or their seat's number. Keep a space in it.
    return gettext("Guest {name}").format(name=name)


def for_the_reader(plain_name: str) -> str:
    """Translates a seat's English name: a guest's, or the words for a player who has gone."""
    if plain_name.startswith(_GUEST):
        return guest_called(plain_name.removeprefix(_GUEST))
    return gettext(plain_name) if " " in plain_name else plain_name
