"""Wins in bulk, and what a player of deals in order does through the API."""

from django.utils import timezone

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.models import Game, Layout, Result
from games.play.loaded import Play
from tests.factories import post


def add_wins(user, numbers):
    """Stores wins that nobody played, and of which no signal is sent."""
    layouts = [
        Layout(number=number, board=format_board(numbered_deal(number))) for number in numbers
    ]
    Layout.objects.bulk_create(layouts, ignore_conflicts=True)
    games = Game.objects.bulk_create(
        Game(player=user, layout=layout, kind="casual", started_signed_in=True, has_move=True)
        for layout in Layout.objects.filter(number__in=numbers, variant="8x4")
    )
    figures = {"elapsed_ms": 1, "moves": 90, "undos": 0, "assisted": False, "late": False}
    figures |= {"player": user, "status": "won", "finished_at": timezone.now()}
    Result.objects.bulk_create(
        Result(game=game, kind="casual", deal=game.layout.number, **figures) for game in games
    )


def sequence(client):
    answer = client.get("/api/v1/me/sequence").json()
    return answer["next"], answer["won"]


def put(client, number):
    return client.put("/api/v1/me/sequence", {"next": number}, content_type="application/json")


def start(client, **body):
    reply = post(client, "games", body or {"in_order": True})
    return Play.load(Game.objects.get(pk=reply.json()["id"]))
