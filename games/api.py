"""The JSON API's routes for games. A route's docstring is its description in the reference."""

from typing import Any, NotRequired, Self, get_type_hints

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router, Schema, Status
from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator
from typing_extensions import TypedDict

from accounts.access.callers import ANYONE, SESSION_OR_TOKEN
from accounts.signing_in.marks import mark_of
from accounts.visitors import Visitor
from core.api import or_error
from games.access.sight import known_game, visible_game
from games.coach.retries import Judgement, judge_retry
from games.coach.review.mistakes import Explained, explain
from games.coach.review.searching import InProgress, review_of
from games.coach.verdicts import difficulty_of, verdict_on
from games.dealing import starts
from games.dealing.casual import store_offline
from games.dealing.creating import Started
from games.engine.boards import write_game
from games.engine.variants import variant_or_standard
from games.models.game import OFFLINE_KEY_LENGTH
from games.modes import every_mode
from games.play import log
from games.play.deadlines import load_settled, settle_if_due
from games.play.loaded import MAX_COMMANDS
from games.refusals import PlayedBySomeoneElse
from games.solver.answers import Verdict
from games.wire import states
from games.wire.commands import Milliseconds, OfflineCommand
from games.wire.states import GameLog, State

router = Router(tags=["games"])


class _OneWayToStart(Schema):
    # A misspelt field must not quietly deal some other game.
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="after")
    def ask_for_one_game(self) -> Self:
        starts.require_one_way([name for name, value in self if value is not None])
        return self


# Routes are loaded after every app is ready, so each mode has offered its fields by now.
_START_FIELDS: dict[str, Any] = {
    name: (field.in_json | None, Field(None, description=field.about))
    for name, field in starts.every_field().items()
}
NewGame = create_model(
    "NewGame",
    __base__=_OneWayToStart,
    __doc__="One way to start a game, or none for a winnable deal.",
    **_START_FIELDS,
)
_MODE_FIELDS: dict[str, Any] = {
    mode.state_field.name: NotRequired[mode.state_field.in_json]
    for mode in every_mode()
    if mode.state_field
}
_AnyState = TypedDict("State", get_type_hints(State) | _MODE_FIELDS)  # type: ignore[misc]
_STARTED_RESPONSES = or_error({200: _AnyState, 201: _AnyState})


class OfflineGame(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    key: str = Field(pattern="^[ -~]+$", max_length=OFFLINE_KEY_LENGTH)
    deal: int
    variant: str | None = None
    # At the limit, a game can still be resumed and then ended.
    commands: list[OfflineCommand] = Field(max_length=MAX_COMMANDS + 2)
    age_ms: Milliseconds = Field(0, description="How long ago it was dealt.")
    player: str | None = Field(None, description="The `player` cookie of whoever played it.")


class Progress(Schema):
    done: int
    total: int


class DealDifficulty(Schema):
    difficulty: str | None


class Outlook(Schema):
    seq: int
    verdict: Verdict
    rewind: int | None


@router.post("/games", response=_STARTED_RESPONSES, auth=ANYONE)
def start_game(request: HttpRequest, asked: NewGame) -> Status[State]:  # type: ignore[valid-type]
    """Starts a game, or answers 200 when that resumes one, such as an attempt at a daily."""
    visitor = Visitor.about_to_play(request)
    return _started_response(visitor, starts.start_game(visitor, dict(asked)))


@router.post("/offline-games", response=_STARTED_RESPONSES, auth=ANYONE)
def send_offline_game(request: HttpRequest, sent: OfflineGame) -> Status[State]:
    """Stores a casual game that was played offline. Answers 200 if its key was sent before."""
    if sent.player and sent.player != mark_of(request.user):
        raise PlayedBySomeoneElse
    visitor = Visitor.about_to_play(request)
    variant = variant_or_standard(sent.variant)
    started = store_offline(visitor, sent.key, sent.deal, sent.commands, sent.age_ms, variant)
    return _started_response(visitor, started)


def _started_response(visitor: Visitor, started: Started) -> Status[State]:
    play = started.play or load_settled(visible_game(visitor, started.game.pk))
    return Status(201 if started.is_new else 200, states.state(play))


@router.get("/games/{game_id}", response=or_error({200: _AnyState}), auth=ANYONE)
def game_state(request: HttpRequest, game_id: str) -> State:
    """Returns the game's present state."""
    return states.state(load_settled(visible_game(Visitor.of(request), game_id)))


@router.get("/games/{game_id}/history", response=or_error({200: GameLog}), auth=ANYONE)
def game_history(request: HttpRequest, game_id: str) -> JsonResponse:
    """Returns the start, the line that leads to the present position, and every command."""
    game = visible_game(Visitor.of(request), game_id)
    settle_if_due(game)
    # Not through the schema: checking a long log against it would stop every other thread.
    return JsonResponse(states.game_log(game.layout, log.read(game)))


@router.get(
    "/games/{game_id}/review", response=or_error({200: Explained, 202: Progress}), auth=ANYONE
)
def game_review(request: HttpRequest, game_id: str) -> Status[Explained | Progress]:
    """Returns the review, or 202 with its progress. Ask again at once: asking drives the work."""
    visitor = Visitor.of(request)
    play = load_settled(visible_game(visitor, game_id))
    try:
        findings = review_of(play, visitor)
    except InProgress as progress:
        return Status(202, Progress(done=progress.done, total=progress.total))
    return Status(200, explain(play.history, findings, is_own=play.game.is_played_by(visitor)))


@router.get("/games/{game_id}/retry", response=or_error({200: Judgement}), auth=SESSION_OR_TOKEN)
def game_retry(request: HttpRequest, game_id: str) -> Judgement:
    """Returns the verdict on the first move of a retry, and the move that the review found."""
    visitor = Visitor.of(request)
    return judge_retry(load_settled(visible_game(visitor, game_id)), visitor)


@router.get("/games/{game_id}/verdict", response=or_error({200: Outlook}), auth=SESSION_OR_TOKEN)
def game_verdict(request: HttpRequest, game_id: str) -> Outlook:
    """Says whether an assisted game can still be won. Only its player may ask."""
    visitor = Visitor.of(request)
    play = load_settled(visible_game(visitor, game_id))
    advice = verdict_on(play, visitor)
    return Outlook(seq=play.history.seq, verdict=advice.verdict, rewind=advice.rewind)


@router.get("/games/{game_id}/difficulty", response=or_error({200: DealDifficulty}), auth=ANYONE)
def game_difficulty(request: HttpRequest, game_id: str) -> DealDifficulty:
    """Returns `easy`, `medium` or `hard`. It is worked out only when the game's player asks."""
    visitor = Visitor.of(request)
    return DealDifficulty(difficulty=difficulty_of(known_game(visitor, game_id), visitor))


@router.get(
    "/games/{game_id}/export",
    response=or_error({200: None}),
    openapi_extra={"responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}},
    auth=ANYONE,
)
def export_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Returns the game as plain text that imports to the same position."""
    play = load_settled(visible_game(Visitor.of(request), game_id))
    return HttpResponse(
        write_game(play.game.layout.number, play.history.start, play.history.line),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="freecell-{play.game.pk}.txt"'},
    )
