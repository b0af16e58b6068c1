"""Everything that the site holds about a player, as one file."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.visitors import Visitor
from core.limits import Allowance
from core.views import post_or_redirect
from games.access.sight import started
from games.engine.commands import Entry
from games.engine.moves import format_line
from games.models import Game
from games.play import log
from leaderboards.models import Standing
from races.models import Seat

DOWNLOADS = Allowance("downloads", per_player=2, per_address=10)

_GAMES_A_QUERY = 100
_ACCOUNT = [
    "username",
    "email",
    "date_joined",
    "last_login",
    "shows_casual_games",
    "may_be_watched",
    "is_staff",
]
_STANDING = ["table", "period", "score", "tie_break", "reached_at", "game"]
_OUTCOME = ["status", "elapsed_ms", "moves", "cards_home", "finished_at", "voided", "place"]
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


@login_required
@post_or_redirect("account_overview", "To get your data, press “Download it all” below.")
def download(request: HttpRequest) -> HttpResponse:
    DOWNLOADS.spend(Visitor.of(request))
    user, content = cast(User, request.user), io.BytesIO()
    games = started(Game.objects.filter(player=user)).select_related(
        "layout", "result__flag", "review"
    )
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _json(_account(user)))
        archive.writestr("races.jsonl", b"".join(map(_json, _seats(user))))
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
        "email_addresses": list(
            EmailAddress.objects.filter(user=user).values("email", confirmed=F("verified"))
        ),
        "standings": list(Standing.objects.filter(player=user).values(*_STANDING)),
        "staff_actions": [
            {"at": entry.action_time, "what": entry.get_change_message()}
            for entry in LogEntry.objects.filter(
                content_type__app_label="accounts", content_type__model="user", object_id=user.pk
            )
        ],
    }


def _seats(user: User) -> Iterator[dict[str, Any]]:
    seats = Seat.objects.filter(player=user).select_related("race", "entrant")
    for seat in seats.order_by("race__created_at"):
        yield {
            "race": seat.race_id,
            **model_to_dict(seat.race, ["is_public", "minutes", "created_at", "starts_at"]),
            "seat": seat.number,
            "ready": seat.is_ready,
            "seen_at": seat.seen_at,
            "game": seat.game_id,
            "outcome": seat.entrant and model_to_dict(seat.entrant, _OUTCOME),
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
        "imported": game.imported,
        "ghost": game.ghost_id,
        "flag": _flag(game),
        "review": game.review.findings if hasattr(game, "review") else None,
    }


def _flag(game: Game) -> dict[str, Any] | None:
    if not (flag := getattr(getattr(game, "result", None), "flag", None)):
        return None
    return {"evidence": flag.evidence, "raised_at": flag.raised_at, "settled": flag.is_settled}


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
