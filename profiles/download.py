"""Everything that the site holds about a player, as one file."""

import io
import json
from itertools import islice
from typing import Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.visitors import Visitor
from core.limits import Allowance
from games.access.sight import started
from games.engine.commands import Entry
from games.engine.moves import format_line
from games.models import Game
from games.play import log

DOWNLOADS = Allowance("downloads", per_player=2, per_address=10)

_GAMES_A_QUERY = 100
_ACCOUNT = [
    "username",
    "email",
    "date_joined",
    "last_login",
    "shows_casual_games",
    "may_be_watched",
]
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
    games = started(Game.objects.filter(player=user)).select_related("layout", "result")
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _json(_account(user)))
        with archive.open("games.jsonl", "w") as file:
            remaining = games.order_by("started_at").iterator()
            while batch := list(islice(remaining, _GAMES_A_QUERY)):
                logs = log.read_each(batch)
                file.writelines(_json(_game(game, logs[game.pk])) for game in batch)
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


def _game(game: Game, entries: list[Entry]) -> dict[str, Any]:
    return {
        "id": game.pk,
        "kind": game.kind,
        "deal": game.layout.number,
        "daily": game.daily_id,
        "started_at": game.started_at,
        "board": game.layout.board,
        "commands": [_command(seq, entry) for seq, entry in enumerate(entries, 1)],
        "result": model_to_dict(game.result, _RESULT) if hasattr(game, "result") else None,
    }


def _command(seq: int, entry: Entry) -> dict[str, Any]:
    return {
        "seq": seq,
        "type": entry.order.action,
        "move": str(entry.order.move or ""),
        "autoplay": entry.order.autoplay,
        "count": entry.order.steps,
        "played": format_line(entry.played),
        "at_ms": entry.at_ms,
    }


def _json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder).encode() + b"\n"
