"""Everything that the site holds about a player, as one file."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q
from django.forms import model_to_dict
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy, gettext_noop

from accounts import inbox
from accounts.models import User
from accounts.notifications import choices
from accounts.visitors import Visitor
from core.limits import Allowance
from core.views import post_or_redirect
from games.access.sight import started
from games.models import Game
from games.models.game import GameQuerySet
from games.play import log
from games.play.rows import Row
from leaderboards.models import Rating, Standing
from modes.duels.selectors import duels_of
from modes.duels.states import duel_state
from modes.lessons.models import Attempt
from modes.puzzles.models import PuzzleRating
from modes.races.models import Removal, Seat
from modes.sequence.places import place_of
from modes.tables.records import OwnPart, seat_records
from profiles.badges.keeping import awards_of
from profiles.badges.showing import entries_of
from reactions.showing import records_of
from reports.filing import reports_of

# Translators: In "That is too many {what} in a minute."
DOWNLOADS = Allowance(gettext_noop("downloads"), per_player=2, per_address=10)

_GAMES_A_PART, _COMMANDS_A_PART = 100, 5000
_ACCOUNT = [
    "username",
    "picture",
    "email",
    "date_joined",
    "last_login",
    "shows_casual_games",
    "may_be_watched",
    "is_staff",
]
_COMMAND = ["seq", *Row._fields]
_DUEL = ["id", "game", "rival", "outcome", "rated", "rating_change", "unmatched"]
_PLACE = ["number", "start", "is_active"]
_PUZZLE_RATING = ["value", "doubt", "tries", "solves"]
_PUZZLE_TRY = [
    "puzzle",
    "game",
    "started_at",
    "is_first",
    "outcome",
    "rating_change",
    "rating_after",
]
_STANDING = ["table", "period", "score", "tie_break", "reached_at", "game"]
_STREAK = ["variant", "current", "last_ended_at", "best", "best_reached_at", "best_game"]
_ENDING = ["status", "elapsed_ms", "moves", "finished_at", "voided"]
_OUTCOME = [*_ENDING, "cards_home", "place"]
_RESULT = [*_ENDING, "undos", "assisted", "late", "unranked_reason", "void_reason"]


@login_required
@post_or_redirect(
    "account_overview", gettext_lazy("To get your data, press “Download it all” below.")
)
def download(request: HttpRequest) -> StreamingHttpResponse:
    """Streams a zip file of the player's data."""
    DOWNLOADS.spend(Visitor.of(request))
    user = cast(User, request.user)
    file = content_disposition_header(True, f"freecell-{user.username}.zip")
    headers = {"Content-Disposition": file}
    return StreamingHttpResponse(_zipped(user), "application/zip", headers=headers)


class _Pipe(io.RawIOBase):
    """A file that cannot seek, so that `ZipFile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        """Returns what has been written since the last call."""
        parts, self._parts = self._parts, []
        return b"".join(parts)


def _zipped(user: User) -> Iterator[bytes]:
    """Yields the archive a part at a time, so that its size costs no memory."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr("account.json", _json(_account(user)))
        for name, records in _records(user).items():
            archive.writestr(f"{name}.jsonl", b"".join(map(_json, records)))
        for name, parts in {"games": _own_games(user), "shared_games": _shared_games(user)}.items():
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as file:
                for part in parts:
                    file.writelines(map(_json, part))
                    yield pipe.take()
    yield pipe.take()


def _records(user: User) -> dict[str, Iterable[Mapping[str, Any]]]:
    """Returns the lines of each of the smaller files, by its name."""
    clubs = user.memberships.order_by("pk")
    tries = user.puzzle_attempts.order_by("started_at")
    mistakes = user.puzzle_mistakes.order_by("made_at")
    lessons = Attempt.objects.filter(game__player=user).order_by("game__started_at", "slug")
    return {
        "badges": entries_of(awards_of(user, user.pk)),
        "races": _seats(user),
        "tables": seat_records(user),
        "duels": _duels(user),
        "clubs": clubs.values("club", "is_organiser", "joined_at", name=F("club__name")),
        "events": _events(user),
        "inbox": map(inbox.as_json, inbox.notices_of(user.pk)),
        "reactions": records_of(user),
        "reports": reports_of(user),
        "puzzles": tries.values(*_PUZZLE_TRY, goal=F("puzzle__goal"), moves=F("puzzle__moves")),
        "mistakes": mistakes.values("game", "move", "made_at", "puzzle", board=F("puzzle__board")),
        "streaks": _streaks(user),
        "lessons": lessons.values("game", "done_at", lesson=F("slug")),
    }


def _own_games(user: User) -> Iterator[Iterable[dict[str, Any]]]:
    # The board of a game that its player has not seen would be a free look before the clock.
    is_open = Q(deadline=None) | Q(deadline__gt=timezone.now())
    games = started(Game.objects.filter(player=user))
    for batch in _with_logs(games.exclude(is_open, is_unseen=True, last_played_at=None)):
        yield (_game(game, rows) for game, rows in batch)


def _shared_games(user: User) -> Iterator[Iterable[dict[str, Any]]]:
    part = OwnPart(user)
    for batch in _with_logs(part.games()):
        yield filter(None, (part.cut(_game(game, rows)) for game, rows in batch))


def _with_logs(games: GameQuerySet) -> Iterator[list[tuple[Game, list[Row]]]]:
    """Yields the games with their logs, a batch at a time."""
    for ids in _batches(games):
        batch = Game.objects.filter(pk__in=ids).order_by("started_at")
        batch = batch.select_related("layout", "result__flag", "review", "retry")
        logs = log.rows_of_each(batch)
        yield [(game, logs[game.pk]) for game in batch]


def _batches(games: GameQuerySet) -> Iterator[list[str]]:
    """Yields the games' ids, in lists small enough to hold in memory with logs."""
    batch, commands = [], 0
    for pk, length in games.order_by("started_at").values_list("pk", "log_length"):
        batch.append(pk)
        commands += length
        if len(batch) >= _GAMES_A_PART or commands >= _COMMANDS_A_PART:
            yield batch
            batch, commands = [], 0
    yield batch


def _account(user: User) -> dict[str, Any]:
    return {
        **model_to_dict(user, _ACCOUNT),
        "former_names": list(user.former_names.values_list("name", flat=True)),
        "must_choose_name": user.must_choose_name,
        "preferences": user.preferences.model_dump(),
        "last_language": user.last_language,
        "following": [other.username for other in User.objects.filter(followers__follower=user)],
        "blocking": [other.username for other in User.objects.filter(blocked_by__blocker=user)],
        "rooms_made": list(user.rooms_made.values_list("pk", flat=True)),
        "removed_from_rooms": list(
            Removal.objects.filter(player=user).values_list("first_race", flat=True)
        ),
        "removed_from_clubs": list(user.club_removals.values_list("club", flat=True)),
        "clubs_founded": list(user.clubs_founded.values_list("pk", flat=True)),
        "events_made": list(user.events_made.values_list("pk", flat=True)),
        "deals_in_order": model_to_dict(place_of(Visitor(user.pk)), _PLACE),
        "rating": _rating(user),
        "puzzle_rating": PuzzleRating.objects.filter(player=user).values(*_PUZZLE_RATING).first(),
        "email_addresses": list(
            EmailAddress.objects.filter(user=user).values("email", confirmed=F("verified"))
        ),
        "notifications": choices.as_json(user),
        "tokens": list(user.tokens.values("name", "created_at", "last_used_at")),
        **_ways_in(user),
        "standings": list(Standing.objects.filter(player=user).values(*_STANDING)),
        "staff_actions": [
            {"at": entry.action_time, "what": entry.get_change_message()}
            for entry in LogEntry.objects.filter(
                content_type__app_label="accounts", content_type__model="user", object_id=user.pk
            )
        ],
    }


def _ways_in(user: User) -> dict[str, Any]:
    """Returns the player's ways to sign in and their devices, with nothing that would open them."""
    keys = Authenticator.objects.filter(user=user)
    sessions = UserSession.objects.filter(user=user)
    return {
        "authenticators": list(
            keys.values("type", "created_at", "last_used_at", name=F("data__name"))
        ),
        "providers": list(
            SocialAccount.objects.filter(user=user).values("date_joined", "last_login")
        ),
        "sessions": list(sessions.values("user_agent", "ip", "created_at", "last_seen_at")),
    }


def _rating(user: User) -> dict[str, Any] | None:
    rating = Rating.objects.filter(player=user).first()
    if not rating:
        return None
    changes = rating.changes.order_by("pk")
    return {
        **model_to_dict(rating, ["value", "doubt", "games", "last_rated_at"]),
        "changes": list(changes.values("at", "cause", "points", "value", game=F("entrant__game"))),
    }


def _duels(user: User) -> Iterator[dict[str, Any]]:
    """Yields the player's duels, with no more of a rival's attempt than they have been told."""
    visitor = Visitor(user.pk)
    for duel in duels_of(visitor).reverse().iterator(500):
        if own := duel.side_of(visitor):
            state: dict[str, Any] = dict(duel_state(own))
            yield {
                **{name: state[name] for name in _DUEL},
                **model_to_dict(duel, ["kind", "created_at", "open_until", "closed_at"]),
                "attempt": own.entrant and model_to_dict(own.entrant, _OUTCOME),
            }


def _events(user: User) -> Iterator[dict[str, Any]]:
    entries = user.event_entries.select_related("event", "place").order_by("pk")
    for entry in entries.prefetch_related("attempts__entrant", "attempts__round"):
        place = getattr(entry, "place", None)
        yield {
            "event": entry.event_id,
            **model_to_dict(entry.event, ["name", "club", "starts_at", "ends_at"]),
            "rank": place and place.rank,
            "points": place and place.half_points / 2,
            "attempts": [
                {
                    "round": attempt.round.number,
                    **model_to_dict(attempt.entrant, ["game", *_OUTCOME]),
                    "void_reason": attempt.void_reason,
                }
                for attempt in entry.attempts.all()
            ],
        }


def _seats(user: User) -> Iterator[dict[str, Any]]:
    seats = Seat.objects.filter(player=user).select_related("race__layout", "entrant")
    for seat in seats.order_by("race__created_at"):
        yield {
            "race": seat.race_id,
            **model_to_dict(
                seat.race, ["is_public", "by", "minutes", "difficulty", "created_at", "starts_at"]
            ),
            "variant": seat.race.layout.variant,
            "seat": seat.number,
            "ready": seat.is_ready,
            "head_start": seat.head_start,
            "seen_at": seat.seen_at,
            "game": seat.game_id,
            "outcome": seat.entrant and model_to_dict(seat.entrant, _OUTCOME),
        }


def _streaks(user: User) -> Iterator[dict[str, Any]]:
    for streak in user.win_streaks.order_by("variant"):
        yield {
            **model_to_dict(streak, _STREAK),
            "games": list(streak.games.values("game", "run", "wins_before")),
        }


def _game(game: Game, rows: list[Row]) -> dict[str, Any]:
    result = getattr(game, "result", None)
    flag = getattr(result, "flag", None)  # a suspicion of cheating
    return {
        "id": game.pk,
        "kind": game.kind,
        "variant": game.layout.variant,
        "deal": game.layout.number,
        "daily": game.daily_id,
        "started_at": game.started_at,
        "board": game.layout.board,
        "commands": [
            dict(zip(_COMMAND, (seq, *row), strict=True)) for seq, row in enumerate(rows, 1)
        ],
        "result": result and model_to_dict(result, _RESULT),
        "imported": game.imported,
        "offline_key": game.offline_key or None,
        "ghost": game.ghost_id,
        "flag": flag
        and {"evidence": flag.evidence, "raised_at": flag.raised_at, "settled": flag.is_settled},
        "review": game.review.findings if hasattr(game, "review") else None,
        "retry": model_to_dict(game.retry, exclude=["game"]) if hasattr(game, "retry") else None,
    }


def _json(value: object) -> bytes:
    """Returns a value as one line of JSON."""
    return json.dumps(value, cls=DjangoJSONEncoder).encode() + b"\n"
