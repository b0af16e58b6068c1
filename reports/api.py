"""The JSON API's route for reports. A route's docstring is its description in the reference."""

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from accounts.access.callers import SESSION_OR_TOKEN
from accounts.visitors import Visitor
from core.api import or_error
from reports import filing
from reports.models import LONGEST_NOTE, ReportReason

router = Router(tags=["reports"])


class NewReport(Schema):
    player: str | None = Field(None, description="A name. A game or a club can do without it.")
    reason: ReportReason
    game: str | None = Field(None, description="The id of a game of that player's.")
    club: str | None = Field(None, description="The id of a club that the caller is in.")
    note: str | None = Field(None, description=f"For staff, in {LONGEST_NOTE} characters at most.")


class MadeReport(Schema):
    id: str


@router.post("/reports", response=or_error({201: MadeReport}), auth=SESSION_OR_TOKEN)
def make_report(request: HttpRequest, asked: NewReport) -> Status[MadeReport]:
    """Reports a player, a game or a club to staff. The outcome comes to the caller's inbox."""
    visitor = Visitor.of(request)
    subject = filing.find_subject(
        visitor, player=asked.player or "", game=asked.game or "", club=asked.club or ""
    )
    report = filing.file(visitor, subject, asked.reason, asked.note or "")
    return Status(201, MadeReport(id=report.pk))
