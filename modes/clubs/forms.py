"""The organiser's form for an event."""

import datetime as dt
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.refusals import WordRefused
from core.refusals import Refusal, UnknownTimeZone
from core.zones import zone_named
from games.dealing.difficulties import DIFFICULTY_CHOICES
from games.templatetags.variants import offered_variants
from modes.clubs import refusals
from modes.clubs.events import names, plans, scheduling
from modes.clubs.events.scheduling import plan_of, version_of
from modes.clubs.models import LONGEST_NAME, USUAL_DEALS, USUAL_MINUTES, Event, RankedBy

TOGETHER_STARTS_IN = dt.timedelta(minutes=2)
_DATES = ("starts_at", "ends_at")
_TOO_LITTLE_OF_A_WEEK = dt.timedelta(days=1)
_CLOCKS_CHANGE = gettext_lazy(
    "The clocks change then in %(current_timezone)s, so that time comes twice or not at all. "
    "Choose an earlier or a later one."
)
_TOGETHER_IS_ONCE = gettext_lazy(
    "This event repeats, and “All together” happens once. Make a new event for that."
)
_FIELD_AT_FAULT: dict[type[Refusal], str] = {
    refusals.NoName: "name",
    refusals.NameTooLong: "name",
    refusals.UnprintableName: "name",
    WordRefused: "name",
    UnknownTimeZone: "time_zone",
}


class When(TextChoices):
    WEEKLY = "weekly", gettext_lazy("Every week, Monday to Sunday")
    TOGETHER = "together", gettext_lazy("All together, starting in 2 minutes")
    DATES = "dates", gettext_lazy("On dates that I choose")


_USUAL_NAMES = {
    When.WEEKLY: names.WEEKLY,
    When.TOGETHER: names.TOGETHER,
    When.DATES: names.ON_DATES,
}


def add_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    """Shows a refusal as an error of the field that is at fault, or of the whole form."""
    form.add_error(_FIELD_AT_FAULT.get(type(refusal)), str(refusal))


def note_what_was_seen(form: forms.BaseForm, event: Event) -> None:
    """Puts the event's version in a form, so that a change made meanwhile is not undone."""
    form.initial = {**form.initial, "seen": version_of(event)}
    for field in form.fields.values():
        # On Back, a browser would put the old values beside a fresh `seen`.
        field.widget.attrs["autocomplete"] = "off"


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> dt.datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            # `error_messages` does not reach this one.
            if error.code == "ambiguous_timezone":
                raise forms.ValidationError(_CLOCKS_CHANGE, params=error.params) from error
            raise


class EventForm(forms.Form):
    """The form for an event. Its dates are local to its zone, and `plan` is what it asks for."""

    name = forms.CharField(
        max_length=LONGEST_NAME, required=False, label=gettext_lazy("Name, if you like")
    )
    when = forms.ChoiceField(
        choices=When, initial=When.WEEKLY, widget=forms.RadioSelect, label=gettext_lazy("When")
    )
    starts_at = MomentField(
        # Translators: Over the date and time at which an event starts.
        label=gettext_lazy("Opens"),
        required=False,
        help_text=gettext_lazy("A time that has passed opens it at once."),
    )
    ends_at = MomentField(label=gettext_lazy("Closes"), required=False)
    repeats = forms.BooleanField(required=False, label=gettext_lazy("Repeat it every week"))
    deals = forms.IntegerField(
        min_value=1,
        max_value=plans.MOST_DEALS,
        initial=USUAL_DEALS,
        # Translators: How many an event has.
        label=gettext_lazy("Deals"),
    )
    minutes = forms.IntegerField(
        min_value=1,
        max_value=plans.MOST_MINUTES,
        initial=USUAL_MINUTES,
        label=gettext_lazy("Minutes for each deal"),
    )
    by = forms.ChoiceField(
        choices=RankedBy,
        initial=RankedBy.TIME,
        # Translators: Over the choices "The fastest win" and "The win in fewest moves".
        label=gettext_lazy("The best attempt is"),
    )
    variant = forms.ChoiceField(
        choices=lambda: [
            (variant.code, f"{variant.name}: {variant.character}") for variant in offered_variants()
        ],
        label=gettext_lazy("Variant"),
    )
    difficulty = forms.ChoiceField(
        choices=DIFFICULTY_CHOICES,
        label=gettext_lazy("Difficulty"),
        required=False,
    )
    time_zone = forms.CharField(
        initial="UTC",
        label=gettext_lazy("Time zone"),
        widget=forms.TextInput({"list": "time-zones", "autocapitalize": "off"}),
        help_text=gettext_lazy("Its days and hours are those of this place, summer and winter."),
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    plan: plans.Plan

    def __init__(self, data: Any, event: Event | None) -> None:
        super().__init__(data)
        self.event = event
        if event:
            local = {name: timezone.make_naive(getattr(event, name), event.zone) for name in _DATES}
            self.initial = {**asdict(plan_of(event)), **local, "when": When.DATES}
            self.initial["name"] = str(event)
            self.fields["when"].widget.choices = _choices_for(event)
            note_what_was_seen(self, event)

    def full_clean(self) -> None:
        zone: dt.tzinfo = dt.UTC
        with suppress(Refusal):  # `clean` reports it
            zone = zone_named(self.data.get("time_zone", ""))
        with timezone.override(zone):
            super().full_clean()

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if name != "seen"}
        for name in _DATES:
            if given.get("when") != When.DATES:
                self.errors.pop(name, None)  # the field is hidden, and is not used
            elif name in self.errors:
                continue
            elif not given[name]:
                self.add_error(name, _("Give a date and a time."))
            elif self.event:
                stored = getattr(self.event, name)
                if given[name] == stored.replace(second=0, microsecond=0):
                    given[name] = stored  # the form shows no seconds
        if given.get("when") == When.TOGETHER and self.event and self.event.repeats:
            self.add_error("when", _TOGETHER_IS_ONCE)
        if not self.errors:
            when = When(given.pop("when"))
            given |= {"name": _name(when, given, self.event), **_window(when, given, self.event)}
            try:
                self.plan = plans.checked(plans.Plan(**given), self.event)
            except Refusal as refusal:
                add_refusal(self, refusal)
        return self.cleaned_data


def _choices_for(event: Event) -> list[tuple[str, str]]:
    """Returns the choices of `when` that make sense for an event that is being edited."""
    labels = {value: str(label) for value, label in When.choices}
    monday = date_format(scheduling.first_free_week(event, event.zone)[0], "MONTH_DAY_FORMAT")
    labels[When.WEEKLY] = _("Every week, Monday to Sunday, from {date}").format(date=monday)
    soon = timezone.now() + TOGETHER_STARTS_IN
    if event.repeats or scheduling.overlaps_previous(event, soon, event.zone):
        del labels[When.TOGETHER]
    return list(labels.items())


def _name(when: When, given: dict[str, Any], event: Event | None) -> str:
    """Returns the name to store. One that came from an earlier choice follows the new choice."""
    name: str = given["name"]
    if event and name == str(event):  # the form showed it in the organiser's language
        name = event.name
    after_a_choice = (_USUAL_NAMES[When.WEEKLY], _USUAL_NAMES[When.TOGETHER])
    is_outdated = event and name == event.name and name in after_a_choice and when is not When.DATES
    return _USUAL_NAMES[when] if is_outdated or not name else name


def _window(when: When, given: dict[str, Any], event: Event | None) -> dict[str, Any]:
    """Returns the dates and the repeat that a choice of `when` stands for."""
    now = timezone.now()
    if when is When.TOGETHER:
        start = now.replace(microsecond=0) + TOGETHER_STARTS_IN
        end = start + dt.timedelta(minutes=given["deals"] * given["minutes"])
    elif when is When.WEEKLY and event:
        start, end = scheduling.first_free_week(event, timezone.get_current_timezone())
    elif when is When.WEEKLY:
        start, end = plans.this_week(timezone.get_current_timezone())
        if end - now < _TOO_LITTLE_OF_A_WEEK:
            start, end = end, end + plans.WEEK
    else:
        return {}
    return {"starts_at": start, "ends_at": end, "repeats": when is When.WEEKLY}
