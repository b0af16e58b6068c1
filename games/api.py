from typing import Self

from django.http import HttpRequest, HttpResponse
from ninja import Router, Schema, Status
from pydantic import ConfigDict, StrictInt, model_validator

from accounts.schemas import or_error
from accounts.visitors import Visitor
from games import dailies, starting, states
from games.engine.exporting import write_game
from games.engine.importing import Dialect
from games.play import Play
from games.selectors import visible_play
from games.states import GameLog, State

router = Router(tags=["games"])


class NewGame(Schema):
    """One of `deal`, `daily` and `text`, or none of them for a winnable deal."""

    # A misspelt field must not quietly deal some other game.
    model_config = ConfigDict(extra="forbid")

    deal: StrictInt | None = None
    daily: str | None = None
    text: str | None = None
    dialect: Dialect | None = None

    @model_validator(mode="after")
    def ask_for_one_game(self) -> Self:
        if sum(value is not None for value in (self.deal, self.daily, self.text)) > 1:
            raise ValueError("give only one of deal, daily and text")
        if self.dialect and self.text is None:
            raise ValueError("dialect goes with text")
        return self


@router.post("/games", response=or_error({200: State, 201: State}))
def start_game(request: HttpRequest, asked: NewGame) -> Status[State]:
    """Starts a game, or answers 200 when that resumes an attempt at a daily."""
    visitor = Visitor.about_to_play(request)
    if asked.daily is not None:
        started = starting.start_daily(visitor, dailies.parse_date(asked.daily))
    elif asked.text is not None:
        started = starting.start_import(visitor, asked.text, asked.dialect)
    else:
        started = starting.start_casual(visitor, asked.deal)
    return Status(201 if started.is_new else 200, states.state(Play.load(started.game)))


@router.get("/games/{game_id}", response=or_error({200: State}))
def game_state(request: HttpRequest, game_id: str) -> State:
    return states.state(visible_play(Visitor.of(request), game_id))


@router.get("/games/{game_id}/history", response=or_error({200: GameLog}))
def game_history(request: HttpRequest, game_id: str) -> GameLog:
    """The start, the line that leads to the present position, and every command."""
    return states.game_log(visible_play(Visitor.of(request), game_id))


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
