"""Parts of the admin that every app uses."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from core.admin_links import LinkingAdmin
from core.refusals import Refusal


class ReadOnlyAdmin(LinkingAdmin):
    """A page whose rows can be viewed and acted on, but not added, edited or deleted."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=200, widget=forms.TextInput({"size": 60}))


def with_a_reason(
    name: str,
    description: str,
    done: str,
    act: Callable[[HttpRequest, Any, str], object],
    permission: str,
) -> Callable[..., HttpResponse | None]:
    """Makes an admin action that asks for a reason and logs it.

    `act` gets the request, one row and the reason. A `Refusal` leaves that row as it was.
    """

    @admin.action(description=description, permissions=[permission])
    def action(
        model_admin: Any, request: HttpRequest, chosen: QuerySet[Any]
    ) -> HttpResponse | None:
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            context = {"title": description, "form": form, "chosen": chosen, "action": name}
            site_context = model_admin.admin_site.each_context(request)
            return TemplateResponse(request, "admin/reason.html", site_context | context)
        reason, count = form.cleaned_data["reason"], 0
        for row in chosen:
            try:
                with transaction.atomic():
                    act(request, row, reason)
                    model_admin.log_change(request, row, f"{done}: {reason}")
            except Refusal as refusal:
                model_admin.message_user(request, f"“{row}”: {refusal}", messages.ERROR)
            else:
                count += 1
        if count:
            model_admin.message_user(request, f"{done}: {count}.")
        return None

    action.__name__ = name
    return action
