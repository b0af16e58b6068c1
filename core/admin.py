"""Parts of the admin that every app uses."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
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
    name: str, description: str, done: str, act: Callable[[Any, str], object], permission: str
) -> Callable[..., HttpResponse | None]:
    """An action that asks for a reason and logs it. `act` gets each object and the reason."""

    @admin.action(description=description, permissions=[permission])
    def action(
        model_admin: Any, request: HttpRequest, chosen: QuerySet[Any]
    ) -> HttpResponse | None:
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            context = {"title": description, "form": form, "chosen": chosen, "action": name}
            site_context = model_admin.admin_site.each_context(request)
            return TemplateResponse(request, "admin/reason.html", site_context | context)
        reason = form.cleaned_data["reason"]
        for each in chosen:
            with transaction.atomic():
                act(each, reason)
                model_admin.log_change(request, each, f"{done}: {reason}")
        model_admin.message_user(request, f"{done}: {len(chosen)}.")
        return None

    action.__name__ = name
    return action
