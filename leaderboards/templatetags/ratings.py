from django import template

from leaderboards.ratings.badges import badge_of

register = template.Library()
register.filter("rating", badge_of)


@register.filter
def points(change: int) -> str:
    """Writes a change of rating with its sign."""
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "±0"
