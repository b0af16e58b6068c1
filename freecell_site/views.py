"""Pages that belong to no one app."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.caching import cached, cached_for_strangers
from games.access.listings import (
    games_of_followed,
    games_to_watch,
    may_be_pictured,
    people_playing,
    wins_of_followed,
)
from games.dealing import dailies
from games.dealing.casual import easy_deal
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.play.figures import figures_of
from games.play.unfinished import last_played
from games.wire import states
from leaderboards.today import daily_summary
from modes.clubs.events.listing import rounds_waiting
from modes.duels.selectors import challenges_to
from modes.lessons.attempts import lesson_to_offer
from modes.races.selectors import open_rooms
from modes.sequence.places import place_of
from modes.streaks.leaderboards import latest_streak
from modes.tables.listing import tables_waiting
from modes.tables.presence import people_present

_SAMPLE = play_line(
    numbered_deal(2723), parse_line("73 7h 4h 4h 1h 7h 86 8a 8h 2b 82 8h 8h 28v2 2h 6h 78")
)
EVENTS = 2
TABLES = 2
ROOMS = 3
BOARDS = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Shows a newcomer a game to play, and anyone else their own things; then who else is here."""
    visitor = Visitor.of(request)
    context = {"first_deal": easy_deal()} if visitor.is_new else _own_things(visitor)
    context |= {
        "rooms": open_rooms(visitor.user_id)[:ROOMS],
        "boards": [game for game in games_to_watch(visitor) if game.is_visible][:BOARDS],
        "others_playing": _count_others_playing(visitor),
    }
    return render(request, "home.html", context)


def _count_others_playing(visitor: Visitor) -> int:
    people = cached("people-playing", lambda: people_playing() | people_present(), lags=10)
    return len(people) - ((visitor.user_id or visitor.guest_id) in people)


def _own_things(visitor: Visitor) -> dict[str, Any]:
    """Returns the context for a guest's or a player's next game, figures, and what waits."""
    context = daily_summary(dailies.find_for_page(dailies.today()), visitor)
    next_game, unfinished_count = last_played(visitor, but=context["attempt"])
    context |= {
        "next_game": next_game,
        "unfinished_count": unfinished_count,
        "figures": figures_of(visitor),
        "lesson": lesson_to_offer(visitor),
        "place": place_of(visitor),
        "tables": tables_waiting(visitor)[:TABLES],
    }
    if next_game and next_game.position and may_be_pictured(visitor, next_game.game):
        context["next_game_cards"] = json.dumps(states.cards(next_game.position))
    if player_id := visitor.user_id:
        followed = wins_of_followed(player_id)
        context |= {
            "challenges": challenges_to(player_id),
            "events": rounds_waiting(player_id)[:EVENTS],
            "win_streak": latest_streak(player_id),
            "followed": followed,
            "followed_playing": games_of_followed(visitor, followed.player_ids),
        }
    return context


@require_safe
@cached_for_strangers
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html", {"position": _SAMPLE, "run": "KD QC JD"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
