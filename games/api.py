from typing import Self

from django.http import HttpRequest, HttpResponse
from ninja import Router, Schema, Status
from pydantic import ConfigDict, StrictInt, model_validator

from accounts.visitors import Visitor
from core.api import or_error
from games.access.sight import visible_play
from games.coach.review.findings import Findings
from games.coach.review.searching import InProgress, review_of
from games.coach.verdicts import verdict_on
from games.dealing import dailies
from games.dealing.casual import start_casual
from games.dealing.daily_attempts import start_daily
from games.dealing.practice import start_from, start_ghost, start_import
from games.engine.exporting import write_game
from games.engine.importing import Dialect
from games.play.loaded import Play
from games.solver.answers import Difficulty, Verdict
from games.wire import states
from games.wire.states import GameLog, State

router = Router(tags=["games"])

_COMPANIONS = {"dialect": "text", "move": "from_game"}


class NewGame(Schema):
    """One of `deal`, `difficulty`, `daily`, `text`, `from_game` and `ghost`, or none of them."""

    # A misspelt field must not quietly deal some other game.
    model_config = ConfigDict(extra="forbid")

    deal: StrictInt | None = None
    difficulty: Difficulty | None = None
    daily: str | None = None
    text: str | None = None
    dialect: Dialect | None = None
    from_game: str | None = None
    move: StrictInt | None = None
    ghost: str | None = None

    @model_validator(mode="after")
    def ask_for_one_game(self) -> Self:
        given = {name for name, value in self if value is not None}
        if len(given - _COMPANIONS.keys()) > 1:
            raise ValueError(f"give only one of {' and '.join(sorted(given - _COMPANIONS.keys()))}")
        for name, main in _COMPANIONS.items():
            if name in given and main not in given:
                raise ValueError(f"{name} goes with {main}")
        return self


class Progress(Schema):
    done: int
    total: int


class Outlook(Schema):
    seq: int
    verdict: Verdict
    rewind: int | None


@router.post("/games", response=or_error({200: State, 201: State}))
def start_game(request: HttpRequest, asked: NewGame) -> Status[State]:
    """Starts a game, or answers 200 when that resumes an attempt at a daily."""
    visitor = Visitor.about_to_play(request)
    if asked.daily is not None:
        started = start_daily(visitor, dailies.parse_date(asked.daily))
    elif asked.text is not None:
        started = start_import(visitor, asked.text, asked.dialect)
    elif asked.ghost is not None:
        started = start_ghost(visitor, asked.ghost)
    elif asked.from_game is not None:
        started = start_from(visitor, asked.from_game, asked.move or 0)
    else:
        started = start_casual(visitor, asked.deal, asked.difficulty)
    return Status(201 if started.is_new else 200, states.state(Play.load(started.game)))


@router.get("/games/{game_id}", response=or_error({200: State}))
def game_state(request: HttpRequest, game_id: str) -> State:
    return states.state(visible_play(Visitor.of(request), game_id))


@router.get("/games/{game_id}/history", response=or_error({200: GameLog}))
def game_history(request: HttpRequest, game_id: str) -> GameLog:
    """The start, the line that leads to the present position, and every command."""
    play = visible_play(Visitor.of(request), game_id)
    return states.game_log(play.game.layout, play.entries)


@router.get("/games/{game_id}/review", response=or_error({200: Findings, 202: Progress}))
def game_review(request: HttpRequest, game_id: str) -> Status[Findings | Progress]:
    """Each request takes the work further: ask again at once while the answer is 202."""
    visitor = Visitor.of(request)
    try:
        return Status(200, review_of(visible_play(visitor, game_id), visitor))
    except InProgress as progress:
        return Status(202, Progress(done=progress.done, total=progress.total))


@router.get("/games/{game_id}/verdict", response=or_error({200: Outlook}))
def game_verdict(request: HttpRequest, game_id: str) -> Outlook:
    """Whether an assisted game can still be won. For its player alone."""
    visitor = Visitor.of(request)
    play = visible_play(visitor, game_id)
    advice = verdict_on(play, visitor)
    return Outlook(seq=play.history.seq, verdict=advice.verdict, rewind=advice.rewind)


@router.get(
    "/games/{game_id}/export",
    response=or_error({200: None}),
    openapi_extra={"responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}},
)
def export_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Plain text that imports to the same position."""
    play = visible_play(Visitor.of(request), game_id)
    return HttpResponse(
        write_game(play.game.layout.number, play.history.start, play.history.line),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="freecell-{play.game.pk}.txt"'},
    )
