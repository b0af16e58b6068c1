"""The JSON API's route for analysis. Its docstring is its description in the reference."""

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from accounts.access.callers import ANYONE
from accounts.visitors import Visitor
from analysis.judging import analyse
from core.api import or_error
from games.dealing.practice import read_import
from games.engine.moves import format_line
from games.limits import VERDICTS
from games.solver.answers import Verdict

router = Router(tags=["analysis"])


class ToAnalyse(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    text: str = Field(description="Anything that imports. The position at its end is judged.")
    dialect: str | None = Field(None, description="explicit or catalogue, if that is ambiguous.")
    keep_rank: bool = Field(False, description="Refuse, if a ranked game would become assisted.")


class JudgedMove(TypedDict):
    move: str
    verdict: Verdict
    length: int | None
    shortest: bool
    line: str | None


class JudgedPosition(TypedDict):
    verdict: Verdict
    shortest: bool
    moves: list[JudgedMove]


@router.post(
    "/analysis", response=or_error({200: JudgedPosition, 202: JudgedPosition}), auth=ANYONE
)
def analysis(request: HttpRequest, asked: ToAnalyse) -> Status[JudgedPosition]:
    """Judges each legal move, best first. With 202 there is more to find: ask again at once."""
    visitor = Visitor.of(request)
    VERDICTS.spend(visitor)
    game = read_import(visitor, asked.text, asked.dialect)
    found = analyse(visitor, game, keep_rank=asked.keep_rank)
    moves: list[JudgedMove] = [
        {
            "move": str(move),
            "verdict": after.verdict,
            "length": None if after.line is None else 1 + len(after.line),
            "shortest": after.is_proved,
            "line": None if after.line is None else format_line(after.line),
        }
        for move, after in found.ranked()
    ]
    return Status(
        202 if found.next_question else 200,
        {"verdict": found.own.verdict, "shortest": found.own.is_proved, "moves": moves},
    )
