"""Where a club's link leads. It shows the club's name and size, and nothing else of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.signing_in import invitations
from modes.clubs import joining
from modes.clubs.access import members_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    club, player_id = joining.find_invitation(key).club, request.user.pk
    if club.memberships.filter(player=player_id or 0).exists():
        return redirect(club)
    joining.require_working(key, player_id)
    if not player_id:
        invitations.hold(request, joining.INVITATION_KIND, key)
    if request.method != "POST":
        context = {"club": club, "size": members_of(club.pk).count()}
        return render(request, "clubs/invitation.html", context)
    if player_id:
        messages.success(request, f"Welcome to {joining.join(player_id, key)}.")
        return redirect(club)
    messages.info(request, f"One step more, and you are in {club}.")
    door = "account_login" if "sign_in" in request.POST else "account_signup"
    # Back here, which leads on to the club or says why not.
    return redirect(reverse(door, query={"next": joining.path_that_joins(key)}))
