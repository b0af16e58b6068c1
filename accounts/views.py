from contextlib import suppress
from typing import Any, cast

from allauth.account.views import ConfirmEmailView, SignupView
from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import inbox
from accounts.models import User
from accounts.refusals import NotInvited
from accounts.signing_in import admission, invitations, staff_invitations
from accounts.signing_in.forms import DeleteAccountForm
from core.refusals import Refusal


class SignUp(SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        return _not_admitted(self.request, admission.obstacle(self.request) or NotInvited())

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:  # someone took the name while the password was being hashed
            form.add_error("username", "That name is taken.")
            return cast(HttpResponse, self.form_invalid(form))
        except NotInvited as refusal:  # or the invitation ended meanwhile
            return _not_admitted(self.request, refusal)


@require_safe
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Opening it uses nothing up, so a chat program's preview does no harm."""
    try:
        staff_invitations.check(key)
    except Refusal as refusal:
        return _not_admitted(request, refusal)
    if request.user.is_authenticated:
        messages.info(request, "That invitation is for a new account, and you have one already.")
        return redirect("home")
    invitations.hold(request, staff_invitations.KIND, key)
    return redirect("account_signup")


def _not_admitted(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"refusal": refusal, "is_by_invitation": admission.is_by_invitation()}
    return render(request, "account/signup_closed.html", context, status=refusal.status)


class ConfirmEmail(ConfirmEmailView):  # type: ignore[misc]
    """Confirms an address only in its account's own session, since it may have been mistyped."""

    def logout_other_user(self, confirmation: object) -> None:
        """The page says that the link is another account's, and signs nobody out."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        with suppress(Http404):  # a second click
            if self.get_object().email_address.user_id == self.request.user.pk:
                return cast(HttpResponse, super().post(*args, **kwargs))
        return redirect(self.request.path)


@login_required
@require_safe
@never_cache
def inbox_page(request: HttpRequest) -> HttpResponse:
    """What it shows as new is read from then on."""
    user = cast(User, request.user)
    page = Paginator(inbox.notices_of(user.pk), inbox.PAGE_SIZE).get_page(request.GET.get("page"))
    if request.method == "GET":
        inbox.mark_read(user.pk, pk__in=[notice.pk for notice in page])
    return render(request, "account/inbox.html", {"page": page})


@login_required
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    with transaction.atomic():
        # Locked, or a move in another tab could be stored between finding rows and deleting them.
        # Games come first, as when one ends, and again for any that started meanwhile.
        for rows in (user.games, User.objects.filter(pk=user.pk), user.games):
            list(rows.select_for_update().values("pk"))
        user.delete()
    auth.logout(request)
    messages.success(request, "Your account and all its games have been deleted.")
    return redirect("home")
