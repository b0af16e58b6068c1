"""Refusals that come from the site rather than from the rules."""

from core.refusals import Refusal


class Stale(Refusal):
    code = "stale"


class Spoiler(Refusal):
    code, status = "spoiler", 403


class DailyClosing(Refusal):
    code, status = "daily_closing", 409
