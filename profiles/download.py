"""Everything that the site holds about a player, as one file."""

import io
import json
from typing import Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.visitors import Visitor
from core.limits import Allowance
from games.models import Game

DOWNLOADS = Allowance("downloads", per_player=2, per_address=10)

_ACCOUNT = [
    "username",
    "email",
    "date_joined",
    "last_login",
    "shows_casual_games",
    "may_be_watched",
]
_COMMAND = ["seq", "type", "move", "autoplay", "count", "played", "at_ms"]
_RESULT = [
    "status",
    "elapsed_ms",
    "moves",
    "undos",
    "assisted",
    "late",
    "finished_at",
    "unranked_reason",
    "voided",
    "void_reason",
]


@require_POST
@login_required
def download(request: HttpRequest) -> HttpResponse:
    DOWNLOADS.spend(Visitor.of(request))
    user, content = cast(User, request.user), io.BytesIO()
    # The cards of a race that is counting down are not the player's to see yet.
    games = user.games.filter(started_at__lte=timezone.now())
    games = games.select_related("layout", "result").prefetch_related("commands")
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _json(_account(user)))
        with archive.open("games.jsonl", "w") as file:
            for game in games.order_by("started_at").iterator(chunk_size=100):
                file.write(_json(_game(game)))
    disposition = f'attachment; filename="freecell-{user.username}.zip"'
    return HttpResponse(
        content.getvalue(), "application/zip", headers={"Content-Disposition": disposition}
    )


def _account(user: User) -> dict[str, Any]:
    return {
        **model_to_dict(user, _ACCOUNT),
        "preferences": user.preferences.model_dump(),
        "following": [each.username for each in User.objects.filter(followers__follower=user)],
    }


def _game(game: Game) -> dict[str, Any]:
    commands = sorted(game.commands.all(), key=lambda command: command.seq)
    return {
        "id": game.pk,
        "kind": game.kind,
        "deal": game.layout.number,
        "daily": game.daily_id,
        "started_at": game.started_at,
        "board": game.layout.board,
        "commands": [model_to_dict(command, _COMMAND) for command in commands],
        "result": model_to_dict(game.result, _RESULT) if hasattr(game, "result") else None,
    }


def _json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder).encode() + b"\n"
