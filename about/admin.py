"""The admin's pages for the site's own."""

import datetime as dt
from difflib import ndiff
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from about.models import Announcement, Host, Page


class _FixedRowsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A page whose rows are edited, and never added or deleted by hand."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Host)
class HostAdmin(_FixedRowsAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:about_host_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Host:
        return Host.objects.first() or Host(pk=1)

    def response_post_save_change(self, request: HttpRequest, obj: Host) -> Any:
        return redirect("admin:index")


class PageForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["own_text"] = self.instance.own_text or self.instance.stock_text
        self.fields["own_text"].widget.attrs["rows"] = 30

    def clean_own_text(self) -> str:
        """Stores nothing for the software's own text, so that it goes on following releases."""
        text: str = self.cleaned_data["own_text"].replace("\r\n", "\n")
        return "" if text == self.instance.stock_text else text


@admin.register(Page)
class PageAdmin(_FixedRowsAdmin):
    form = PageForm
    list_display = ["__str__", "whose_text"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        Page.objects.bulk_create([Page(slug) for slug in Page.Slug], ignore_conflicts=True)
        return super().changelist_view(request, extra_context)

    def get_readonly_fields(self, request: HttpRequest, obj: Page | None = None) -> list[str]:
        return ["changes"] if obj and obj.may_be_outdated else []

    def save_model(self, request: HttpRequest, obj: Page, form: Any, change: bool) -> None:
        obj.stock_text_then = obj.stock_text
        obj.save()

    @admin.display(description="What the software's text has gained (+) and lost (-) since")
    def changes(self, page: Page) -> str:
        lines = ndiff(page.stock_text_then.splitlines(), page.stock_text.splitlines())
        return "\n".join(line for line in lines if line[0] in "+-" and line[1:].strip())

    def whose_text(self, page: Page) -> str:
        return "The staff's" if page.own_text else "The software's"


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_ends_at(self) -> dt.datetime:
        ends_at: dt.datetime = self.cleaned_data["ends_at"]
        if not self.instance.pk and ends_at <= timezone.now():
            raise forms.ValidationError("That time has passed.")
        return ends_at


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = AnnouncementForm
    list_display = ["text", "ends_at", "is_shown"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"ends_at": timezone.now().replace(second=0) + dt.timedelta(days=3)}

    @admin.display(description="Shown", boolean=True)
    def is_shown(self, announcement: Announcement) -> bool:
        return announcement == Announcement.current()
