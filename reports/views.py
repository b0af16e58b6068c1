"""The form for a report, and a player's list of their own."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import Visitor
from core.refusals import Refusal
from reports import filing
from reports.models import LONGEST_NOTE, Report, ReportReason

REPORTS_A_PAGE = 25

_OF_A_PLAYER = [
    # Translators: "They" is the one player who is reported.
    (ReportReason.CHEATING, gettext_lazy("They are cheating")),
    (ReportReason.NAME, gettext_lazy("Their name is offensive or misleading")),
    (ReportReason.OTHER, gettext_lazy("Something else")),
]
_OF_A_CLUB = [
    # Translators: Of a club.
    (ReportReason.NAME, gettext_lazy("Its name is offensive or misleading")),
    (ReportReason.OTHER, gettext_lazy("Something else")),
]


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": gettext_lazy("Choose what is wrong.")}
    )
    note = forms.CharField(
        label=gettext_lazy("Anything to add"),
        required=False,
        # `filing` holds it to its length, since a browser counts a line break as one and sends two.
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_NOTE}),
    )

    def __init__(self, subject: filing.Subject, data: Any) -> None:
        super().__init__(data)
        reason = cast(forms.ChoiceField, self.fields["reason"])
        reason.choices = _OF_A_PLAYER if subject.player else _OF_A_CLUB

    def clean_note(self) -> str:
        note: str = self.cleaned_data["note"]
        if not note and self.cleaned_data.get("reason") == ReportReason.OTHER:
            raise forms.ValidationError(_("Say in a few words what is wrong."))
        return note


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    """Shows the form for the `player`, `game` or `club` in the query, and makes the report."""
    visitor = Visitor.of(request)
    if not visitor.user_id:
        return render(request, "reports/for_guests.html")
    named = {field: request.GET.get(field, "") for field in ("player", "game", "club")}
    subject = filing.find_subject(visitor, **named)
    form, status = ReportForm(subject, request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        reason, note = ReportReason(form.cleaned_data["reason"]), form.cleaned_data["note"]
        try:
            filing.file(visitor, subject, reason, note)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            messages.success(request, _("Thank you. Your inbox will tell you what staff decide."))
            return redirect("reports:own")
    return render(request, "reports/new.html", {"form": form, "subject": subject}, status=status)


@login_required
@require_safe
@never_cache
def own(request: HttpRequest) -> HttpResponse:
    """Lists the player's reports, with what came of each."""
    reports = Report.objects.filter(reporter=request.user.pk).select_related("case__game__layout")
    page = Paginator(reports.order_by("-made_at"), REPORTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "reports/own.html", {"page": page})
