"""The badges. To add one, add a row here and its drawing, `static/img/badges/<slug>.svg`.

A slug is in the API, and a higher goal would take a badge from those who have it, so neither
changes. Of badges that are equally near, a player is offered the earlier.
"""

from typing import NamedTuple

from django.templatetags.static import static
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from profiles.badges import counts
from profiles.badges.counting import Count


class Badge(NamedTuple):
    slug: str
    name: str | Promise
    goal: int
    counted: Count
    how: str | Promise

    @property
    def picture_url(self) -> str:
        return static(f"img/badges/{self.slug}.svg")


# fmt: off
BADGES = (
    Badge("first-win", _("First win"), 1, counts.ANY_WINS,
          _("Win a game.")),
    Badge("10-wins", _("Ten wins"), 10, counts.WINS,
          _("Win 10 games, not counting practice.")),
    Badge("100-wins", _("A hundred wins"), 100, counts.WINS,
          _("Win 100 games, not counting practice.")),
    Badge("1000-wins", _("A thousand wins"), 1000, counts.WINS,
          _("Win 1,000 games, not counting practice.")),
    Badge("5000-wins", _("Five thousand wins"), 5000, counts.WINS,
          _("Win 5,000 games, not counting practice.")),
    Badge("first-daily", _("First daily"), 1, counts.DAILIES,
          _("Win a daily.")),
    Badge("week-streak", _("Seven days running"), 7, counts.DAILY_STREAK,
          _("Reach a daily streak of 7.")),
    Badge("365-dailies", _("A year of dailies"), 365, counts.DAILIES,
          _("Win 365 different dailies.")),
    Badge("3650-dailies", _("Ten years of dailies"), 3650, counts.DAILIES,
          _("Win 3,650 different dailies.")),
    Badge("10-lessons", _("Ten lessons"), 10, counts.LESSONS,
          _("Finish 10 different lessons.")),
    Badge("10-puzzles", _("Ten puzzles"), 10, counts.PUZZLES,
          _("Solve 10 different puzzles.")),
    Badge("another-variant", _("Another variant"), 1, counts.WINS_IN_VARIANTS,
          _("Win with a different number of columns or free cells.")),
    Badge("good-company", _("Good company"), 1, counts.WINS_IN_COMPANY,
          _("Get every card home in a race, a challenge or an event.")),
    Badge("hard-deal", _("A hard deal"), 1, counts.HARD_WINS,
          _("Win a deal that is graded hard.")),
    Badge("won-at-last", _("Won at last"), 1, counts.WINS_AFTER_A_LOSS,
          _("Win a numbered deal or a daily that you once gave up.")),
    Badge("first-hundred", _("Deals 1 to 100"), 100, counts.FIRST_HUNDRED_DEALS,
          _("Win every deal from 1 to 100, in any order.")),
    Badge("perfect-game", _("Perfect game"), 1, counts.PERFECT_GAMES,
          _("Win without help in the fewest moves possible: a proved par.")),
)
# fmt: on
