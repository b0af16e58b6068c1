"""The home page's contents: what waits for the visitor in each mode, and who else is here."""

from typing import Any

from accounts.visitors import Visitor
from core.caching import cached
from games.access.listings import games_to_watch
from games.dealing import dailies
from games.play.unfinished import last_played
from leaderboards.scopes import By, daily_leaderboard
from leaderboards.today import daily_summary
from modes.clubs.events.listing import rounds_waiting
from modes.duels.selectors import challenges_to
from modes.lessons.attempts import lesson_to_offer
from modes.puzzles.choosing import first_outcome, puzzle_of_the_day
from modes.races.selectors import open_rooms
from modes.streaks.leaderboards import latest_streak

LEADERBOARD_ROWS = 5
GAMES = 3
EVENTS = 2
ROOMS = 3
BOARDS = 4


def lobby(visitor: Visitor) -> dict[str, Any]:
    """Returns the context of the home page."""
    today, player_id = dailies.today(), visitor.user_id
    puzzle = cached(f"puzzle-of-the-day:{today}", lambda: puzzle_of_the_day(today))
    context = daily_summary(dailies.find_for_page(today), visitor)
    fastest = daily_leaderboard(today, By.TIME)
    context |= {
        "is_newcomer": visitor.is_new,
        "puzzle": puzzle,
        "leaderboard": fastest.cached_page(1, context["viewer"], LEADERBOARD_ROWS),
        "rooms": open_rooms(player_id)[:ROOMS],
        "boards": [game for game in games_to_watch(visitor) if game.is_visible][:BOARDS],
    }
    if not visitor.is_new:
        unfinished, unfinished_count = last_played(visitor, GAMES, but=context["attempt"])
        context |= {
            "unfinished": unfinished,
            "unfinished_count": unfinished_count,
            "lesson": lesson_to_offer(visitor),
            "puzzle_outcome": puzzle and first_outcome(visitor, puzzle),
        }
    if player_id:
        context |= {
            "challenges": challenges_to(player_id),
            "events": rounds_waiting(player_id)[:EVENTS],
            "win_streak": latest_streak(player_id),
        }
    return context
