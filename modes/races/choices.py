"""The host's choices on a room's page: the buttons that are offered, and what a press changes."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.visitors import Visitor
from games.dealing.difficulties import DIFFICULTY_CHOICES
from games.engine.variants import parse_variant
from games.solver.answers import Difficulty
from modes.races import refusals, terms
from modes.races.models import HEAD_STARTS, LEAST_MINUTES, MOST_MINUTES, DecidedBy, Race

_MINUTES = (5, 15, 30, MOST_MINUTES)


class Choice(NamedTuple):
    """A row of buttons, of which one is pressed."""

    field: str  # also its action
    label: str
    options: Sequence[tuple[Any, str | Promise]]
    current: object


class HeadStartForm(forms.Form):
    number = forms.IntegerField()
    name = forms.CharField()
    head_start = forms.IntegerField()


def choices_in(race: Race) -> dict[str, Any]:
    """Returns the context for the host's buttons."""
    limits = [(minutes, _in_minutes(minutes)) for minutes in sorted({*_MINUTES, race.minutes})]
    listings = [("no", _("By invitation")), ("yes", _("Open to anyone"))]
    choices = [
        Choice("minutes", _("Time limit"), limits, race.minutes),
        Choice("difficulty", pgettext("noun", "Deal"), DIFFICULTY_CHOICES, race.difficulty),
        Choice("public", _("Who can join"), listings, "yes" if race.is_public else "no"),
    ]
    return {
        "decider": Choice("by", _("Who wins"), list(DecidedBy.choices), race.by),
        "head_starts": [
            (minutes, _in_minutes(minutes) if minutes else pgettext("head start", "None"))
            for minutes in HEAD_STARTS
        ],
        "choices": choices[1:] if race.is_by_moves else choices,
    }


def _in_minutes(minutes: int) -> str:
    return _("{minutes} min").format(minutes=minutes)


def choose(visitor: Visitor, race_id: str, form: Mapping[str, Any]) -> None:
    """Makes the change that a form's `action` names."""
    match form.get("action"):
        case "variant":
            terms.set_variant(visitor, race_id, parse_variant(form.get("variant", "")))
        case "difficulty":
            terms.set_difficulty(visitor, race_id, difficulty_in(form))
        case "by" if form.get("by") in DecidedBy.values:
            terms.set_by(visitor, race_id, DecidedBy(form["by"]))
        case "by":
            raise refusals.NoSuchDecider
        case "minutes":
            terms.set_minutes(visitor, race_id, minutes_in(form))
        case "public" if form.get("public") in ("yes", "no"):
            terms.set_public(visitor, race_id, is_public=form["public"] == "yes")
        case "head_start" if (asked := HeadStartForm(form)).is_valid():
            seat = asked.cleaned_data
            terms.set_head_start(visitor, race_id, seat["number"], seat["head_start"], seat["name"])
        case _:
            raise refusals.UnknownRoomAction


def difficulty_in(form: Mapping[str, Any]) -> Difficulty | None:
    text = form.get("difficulty")
    try:
        return Difficulty(text) if text else None
    except ValueError:
        raise refusals.NoSuchDifficulty from None


def minutes_in(form: Mapping[str, Any]) -> int:
    field = forms.IntegerField(min_value=LEAST_MINUTES, max_value=MOST_MINUTES)
    try:
        return int(field.clean(form.get("minutes")))
    except forms.ValidationError:
        raise refusals.BadTimeLimit(least=LEAST_MINUTES, most=MOST_MINUTES) from None
