"""The names that the site gives to events. Each is stored in English, and translated when shown."""

from core.words import gettext, gettext_noop

# Translators: The name of the site's own event, which is open to everyone.
SITES_OWN = gettext_noop("The weekly event")
# Translators: The name of a club's event that repeats every week.
WEEKLY = gettext_noop("Weekly deals")
# Translators: The name of a club's event that everyone plays at the same moment.
TOGETHER = gettext_noop("All together")
# Translators: The name of a club's event, if its organiser gives none.
ON_DATES = gettext_noop("Our deals")


def event_name(stored: str) -> str:
    """Returns an event's name for the reader. One that somebody typed stays as it is."""
    return gettext(stored) if stored in (SITES_OWN, WEEKLY, TOGETHER, ON_DATES) else stored
