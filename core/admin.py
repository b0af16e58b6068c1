"""Parts of the admin that every app uses. A link is shown only to staff for whom it opens."""

from collections.abc import Callable
from types import MethodType
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import quote
from django.db import transaction
from django.db.models import ForeignKey, Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from core.refusals import Refusal

Column = TypeVar("Column", bound=Callable[..., str])


def may_view(request: HttpRequest, model: type[Model]) -> bool:
    """Says whether this member of staff may open a model's list."""
    return admin.site.is_registered(model) and (
        admin.site.get_model_admin(model).has_view_permission(request)
    )


def may_open(request: HttpRequest, model: type[Model], pk: object) -> bool:
    """Says whether one row's page opens. It costs a query, so a list asks `may_view` instead."""
    return may_view(request, model) and bool(
        admin.site.get_model_admin(model).get_object(request, str(pk))
    )


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def side_by_side(*parts: str) -> str:
    """Joins the links that are not empty, with dots between them."""
    return format_html_join(" · ", "{}", ([part] for part in parts if part))


def link_to_row(request: HttpRequest, row: Model) -> str:
    """Gives a row's name, as a link for those who may view its list."""
    if not may_view(request, type(row)):
        return str(row)
    return link(reverse(_route(type(row), "change"), args=[quote(row.pk)]), row)


def link_to_list(request: HttpRequest, model: type[Model], text: str, **query: Any) -> str:
    """Gives a link to a filtered list, or nothing for those who may not view it."""
    if not may_view(request, model):
        return ""
    return link(reverse(_route(model, "changelist"), query=query), text)


def with_links(*targets: type[Model]) -> Callable[[Column], Column]:
    """Marks a method of a `LinkingAdmin` that takes the request before its row.

    With `targets`, its column or field is left out for those who may view none of them.
    """

    def mark(method: Column) -> Column:
        method.targets = targets  # type: ignore[attr-defined]
        return method

    return mark


class LinkingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A page whose columns and read-only fields link only to what its viewer may open."""

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return self._for_viewer(request, super().get_list_display(request))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj is None or self.has_change_permission(request, obj):
            return fieldsets
        fitted = []
        for title, options in fieldsets:
            fields = [_unlinked_if_shut(request, obj, name) for name in options["fields"]]
            fitted.append((title, {**options, "fields": self._for_viewer(request, fields)}))
        return fitted

    def _for_viewer(self, request: HttpRequest, names: Any) -> list[Any]:
        """Binds each `with_links` method to the request, or drops it if nothing in it opens."""
        shown = []
        for name in names:
            method: Any = getattr(self, name, None) if isinstance(name, str) else None
            if not hasattr(method, "targets"):
                shown.append(name)
            elif not method.targets or any(may_view(request, model) for model in method.targets):
                # Unlike a partial, this keeps the method's name and ordering, and equals its twin.
                shown.append(MethodType(method, request))
        return shown


def _route(model: type[Model], page: str) -> str:
    return f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}"


def _unlinked_if_shut(request: HttpRequest, row: Model, name: Any) -> Any:
    """Swaps a foreign key for its text, since Django links one whether or not its page opens."""
    field = next((field for field in row._meta.fields if field.name == name), None)
    related = getattr(row, name) if isinstance(field, ForeignKey) else None
    if not field or not related or may_open(request, type(related), related.pk):
        return name

    @admin.display(description=field.verbose_name)
    def text(row: Model) -> str:
        return str(related)

    text.__name__ = name
    return text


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
    reason = forms.CharField(
        max_length=200,
        widget=forms.TextInput({"size": 60}),
        help_text="A player whom it concerns can download it, so never say who reported them.",
    )


def with_a_reason(
    name: str,
    description: str,
    done: str,
    act: Callable[[HttpRequest, Any, str], object],
    permission: str,
    fits: Callable[[Any], object] = lambda row: None,
) -> Callable[..., HttpResponse | None]:
    """Makes an admin action that asks for a reason and logs it.

    `act` gets the request, one row and the reason. A `Refusal` leaves that row as it was.
    `fits` gets each row before the reason is asked for, and can refuse the whole choice.
    """

    @admin.action(description=description, permissions=[permission])
    def action(
        model_admin: Any, request: HttpRequest, chosen: QuerySet[Any]
    ) -> HttpResponse | None:
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            try:
                for row in chosen:
                    fits(row)
            except Refusal as refusal:
                model_admin.message_user(request, f"“{row}”: {refusal}", messages.ERROR)
                return None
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
