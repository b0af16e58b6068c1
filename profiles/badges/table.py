"""The badges. To add one, add a row here and its drawing, `static/img/badges/<slug>.svg`.

A slug is in the API, and a higher goal would take a badge from those who have it, so neither
changes. Of badges that are equally near, a player is offered the earlier.
"""

from typing import NamedTuple

from django.templatetags.static import static

from profiles.badges import counts
from profiles.badges.counting import Count


class Badge(NamedTuple):
    slug: str
    name: str
    how: str
    goal: int
    counted: Count

    @property
    def picture_url(self) -> str:
        return static(f"img/badges/{self.slug}.svg")


# fmt: off
BADGES = (
    Badge("first-win", "First win",
          "Win a game.", 1, counts.ANY_WINS),
    Badge("10-wins", "Ten wins",
          "Win 10 games, not counting practice.", 10, counts.WINS),
    Badge("100-wins", "A hundred wins",
          "Win 100 games, not counting practice.", 100, counts.WINS),
    Badge("1000-wins", "A thousand wins",
          "Win 1,000 games, not counting practice.", 1000, counts.WINS),
    Badge("5000-wins", "Five thousand wins",
          "Win 5,000 games, not counting practice.", 5000, counts.WINS),
    Badge("first-daily", "First daily",
          "Win a daily.", 1, counts.DAILIES),
    Badge("week-streak", "Seven days running",
          "Reach a daily streak of 7.", 7, counts.DAILY_STREAK),
    Badge("365-dailies", "A year of dailies",
          "Win 365 different dailies.", 365, counts.DAILIES),
    Badge("3650-dailies", "Ten years of dailies",
          "Win 3,650 different dailies.", 3650, counts.DAILIES),
    Badge("10-lessons", "Ten lessons",
          "Finish 10 different lessons.", 10, counts.LESSONS),
    Badge("10-puzzles", "Ten puzzles",
          "Solve 10 different puzzles.", 10, counts.PUZZLES),
    Badge("another-variant", "Another variant",
          "Win with a different number of columns or free cells.", 1, counts.WINS_IN_VARIANTS),
    Badge("good-company", "Good company",
          "Get every card home in a race, a challenge or an event.", 1, counts.WINS_IN_COMPANY),
    Badge("hard-deal", "A hard deal",
          "Win a deal that is graded hard.", 1, counts.HARD_WINS),
    Badge("won-at-last", "Won at last",
          "Win a numbered deal or a daily that you once gave up.", 1, counts.WINS_AFTER_A_LOSS),
    Badge("first-hundred", "Deals 1 to 100",
          "Win every deal from 1 to 100, in any order.", 100, counts.FIRST_HUNDRED_DEALS),
    Badge("perfect-game", "Perfect game",
          "Win without help in the fewest moves possible: a proved par.", 1, counts.PERFECT_GAMES),
)
# fmt: on
