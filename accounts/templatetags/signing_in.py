"""The ways to sign in and up, and whether the site can mail the links that they need."""

from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse

from accounts.mail import outbox
from accounts.signing_in import devices, invitations, ways

register = template.Library()
register.filter("device", devices.describe)
register.simple_tag(ways.sends_mail)
register.simple_tag(ways.provider_name)
register.simple_tag(ways.passkeys_work)
register.simple_tag(invitations.are_required, name="is_by_invitation")
register.simple_tag(invitations.makes_the_owner)
register.simple_tag(outbox.failed_mail_to)
register.simple_tag(outbox.server_failure, name="mail_server_failure")


@register.simple_tag
def and_back(name: str, request: HttpRequest) -> str:
    """Returns the address of the page called `name`, with a `next` that leads back here."""
    here: str | None = request.get_full_path()
    is_confirming = request.path.startswith(reverse("account_email_verification_sent"))
    # The account's other pages are themselves on the way to somewhere.
    if request.path.startswith(reverse("account_overview")) and not is_confirming:
        here = request.POST.get("next") or request.GET.get("next")
    if not here or here == reverse("home"):
        return reverse(name)
    return f"{reverse(name)}?{urlencode({'next': here}, safe='/')}"


@register.simple_tag(takes_context=True)
def may_sign_up(context: template.Context) -> bool:
    """Says whether a link to the sign-up page would lead to its form."""
    request = context.get("request")
    return not (invitations.why_not_admitted(request) if request else invitations.are_required())
