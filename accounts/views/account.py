"""A signed-in player's own pages: the account with its forms, the inbox, and leaving."""

import datetime as dt
from typing import cast

from allauth.account.decorators import reauthentication_required
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import auth, messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import inbox
from accounts.models import Picture, User
from accounts.notifications import choices
from accounts.refusals import NoSuchPicture
from accounts.signing_in import devices
from accounts.signing_in.forms import PrivacyForm
from accounts.signing_in.ways import Ways
from core.views import post_or_redirect


@login_required
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    """Shows the account page, and saves its privacy form."""
    user = cast(User, request.user)
    form = PrivacyForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        user.save(update_fields=form.fields)
        messages.success(request, _("Saved."))
        return redirect("account_overview")
    devices.note_use(request)
    blocked = User.objects.filter(is_active=True, blocked_by__blocker=user)
    context = {
        "form": form,
        "pictures": list(Picture),
        "ways": Ways.of(user),
        "has_second_step": is_mfa_enabled(user),
        "sessions": devices.sessions_of(user),
        "blocked": blocked.order_by("username"),
        "notifications": choices.overview(request, user),
        "hours": [dt.time(hour) for hour in range(24)],
    }
    return render(request, "account/overview.html", context)


@login_required
@post_or_redirect("account_overview")
def choose_picture(request: HttpRequest) -> HttpResponse:
    """Stores the player's picture. A blank one is the lettered chip."""
    user, picture = cast(User, request.user), request.POST.get("picture")
    if picture is None or picture not in ("", *Picture.values):
        raise NoSuchPicture
    user.picture = picture
    user.save(update_fields=["picture"])
    messages.success(request, _("Your picture is saved."))
    return redirect("account_overview")


@login_required
@require_safe
@never_cache
def inbox_page(request: HttpRequest) -> HttpResponse:
    """Shows a page of notices, and marks them as read."""
    user = cast(User, request.user)
    page = Paginator(inbox.notices_of(user.pk), inbox.PAGE_SIZE).get_page(request.GET.get("page"))
    if request.method == "GET":
        inbox.mark_read(user.pk, pk__in=[notice.pk for notice in page])
    return render(request, "account/inbox.html", {"page": page})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@reauthentication_required(app="allauth.account")  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    """Says what will be lost, and then deletes the account with all its games."""
    user = cast(User, request.user)
    is_kept = user.is_staff or LogEntry.objects.filter(user=user).exists()
    if is_kept or request.method != "POST":
        return render(request, "account/delete.html", {"is_kept": is_kept})
    with transaction.atomic():
        # Locked, or a move in another tab could be stored between finding rows and deleting them.
        # Games come first, as when one ends, and again for any that started meanwhile.
        for rows in (user.games, User.objects.filter(pk=user.pk), user.games):
            list(rows.select_for_update().values("pk"))
        user.delete()
    auth.logout(request)
    messages.success(request, _("Your account and all its games have been deleted."))
    return redirect("home")
