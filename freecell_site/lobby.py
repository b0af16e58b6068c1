"""What the home page shows: what waits for the visitor in each way to play, and who else is here.

It is the busiest page. What is the same for everyone is read once, and the rest is prepared.
"""

from typing import Any

from accounts.visitors import Visitor
from core import prepared
from core.serving.sharing import read_once
from games.access.following import wins_of_followed
from games.access.listings import LiveGame, games_to_watch
from games.dealing import dailies
from games.play.unfinished import last_played
from leaderboards.scopes import By, daily_leaderboard
from leaderboards.today import daily_summary
from modes.clubs.events.listing import rounds_waiting
from modes.duels.selectors import challenges_to
from modes.lessons.attempts import done_by
from modes.lessons.progress import first_not_in, is_learning
from modes.puzzles.choosing import first_outcome, puzzle_of_the_day
from modes.races.selectors import open_rooms
from modes.streaks.leaderboards import latest_streak

LEADERBOARD_ROWS = 5
GAMES = 3
EVENTS = 2
ROOMS = 3
BOARDS = 4


def lobby(visitor: Visitor) -> dict[str, Any]:
    daily = dailies.find(dailies.today())
    puzzle = read_once(("puzzle of the day", daily.date), lambda: puzzle_of_the_day(daily.date))
    leaderboard = daily_leaderboard(daily.date, By.TIME)
    is_newcomer = not (visitor.user_id or visitor.guest_id)
    asked = _of_a_player(visitor.user_id) if visitor.user_id else {}
    if puzzle and not is_newcomer:
        asked["puzzle_outcome"] = first_outcome(visitor, puzzle)
    summary = daily_summary(daily, visitor, **asked)
    unfinished, unfinished_count = last_played(visitor, GAMES, but=summary["attempt"])
    may_be_a_beginner = summary.get("is_learning", not is_newcomer)  # as any guest may
    return {
        **summary,
        "events": summary.get("events", [])[:EVENTS],
        "is_newcomer": is_newcomer,
        "unfinished": unfinished,
        "unfinished_count": unfinished_count,
        "lesson": may_be_a_beginner and first_not_in(done_by(visitor)),
        "puzzle": puzzle,
        "leaderboard": leaderboard.page(1, visitor.user_id, size=LEADERBOARD_ROWS),
        "rooms": open_rooms(visitor.user_id)[:ROOMS],
        "boards": _boards(visitor),
    }


def _of_a_player(player_id: int) -> dict[str, prepared.Later[Any]]:
    return {
        "challenges": challenges_to(player_id),
        "events": rounds_waiting(player_id),
        "win_streak": latest_streak(player_id),
        "followed": wins_of_followed(player_id),
        "is_learning": is_learning(player_id),
    }


def _boards(visitor: Visitor) -> list[LiveGame]:
    return [game for game in games_to_watch(visitor) if game.is_visible][:BOARDS]
