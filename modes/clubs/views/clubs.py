"""The pages of clubs, and the one that a club's link leads to."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.signing_in import invitations
from accounts.visitors import Visitor
from core.links import absolute_url, is_local, qr_code
from core.refusals import Refusal
from core.views import post_or_redirect
from games.dealing import dailies
from games.engine.history import Status
from games.models import Result
from games.models.game import DAILY_KIND
from leaderboards.ranking import PAGE_SIZE
from leaderboards.scopes import By, daily_leaderboard
from modes.clubs import access, honours, joining, running
from modes.clubs.access import members_of
from modes.clubs.events import counting
from modes.clubs.events.listing import current_events, most_pressing
from modes.clubs.models import LONGEST_NAME, Event, EventPhase, Membership
from modes.clubs.refusals import SignInForClubs, UnknownAction
from modes.clubs.views.common import number_in, private_page

MEMBERS_A_PAGE = 50
MOST_NAMED = 30  # of those who have yet to play
_MOST_CLUBS_LISTED = 100
_MOST_FACES = 6


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    name, refusal = request.POST.get("name", ""), None
    if request.method == "POST":
        try:
            return redirect(joining.make_club(Visitor.of(request), name, once=True))
        except SignInForClubs:
            return redirect_to_login(request.path)
        except Refusal as cause:
            refusal = cause
    memberships, events = _memberships_of(request.user.pk), current_events(request.user.pk)
    context = {
        "memberships": memberships,
        "events": events,
        "first_event": most_pressing(events) if memberships else None,
        "name": name,
        "refusal": refusal,
        "longest_name": LONGEST_NAME,
    }
    status = refusal.status if refusal else 200
    return render(request, "clubs/overview.html", context, status=status)


def _memberships_of(player_id: int | None) -> QuerySet[Membership]:
    """Returns a player's memberships, of open clubs first. Adds `size`, and each club's `faces`."""
    present = Membership.objects.filter(player__is_active=True).select_related("player")
    faces = Prefetch("club__memberships", present.order_by("pk")[:_MOST_FACES], to_attr="faces")
    size = Count("club__memberships", filter=Q(club__memberships__player__is_active=True))
    theirs = Membership.objects.filter(player=player_id or 0).select_related("club")
    open_first = theirs.alias(is_open=Q(club__closed_at=None)).order_by("-is_open", "pk")
    return open_first.annotate(size=size).prefetch_related(faces)[:_MOST_CLUBS_LISTED]


@require_safe
@private_page
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    member = access.membership(request.user.pk, club_id)
    for event in member.club.events.filter(closed_at=None, ends_at__lte=timezone.now()):
        counting.catch_up(event)
    players = dict(access.members_of(club_id).values_list("player", "player__username"))
    events = list(current_events(member.player_id).filter(club=club_id))
    context = {
        "club": member.club,
        "member": member,
        "size": len(players),
        "faces": sorted(players.values(), key=str.lower)[:_MOST_FACES],
        "first_event": most_pressing(events),
        "events": [(event, _yet_to_play(event, players)) for event in events],
        "most_named": MOST_NAMED,
        "players": players,
        **_todays_wins(players, member.player_id),
        "past": honours.past_events(club_id, request.GET.get("page")),
        **_season(request, member),
        **_invitation(request, member),
    }
    return render(request, "clubs/club.html", context)


@require_safe
@private_page
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    member = access.membership(request.user.pk, club_id)
    everyone = access.members_of(club_id).select_related("player__rating")
    in_order = everyone.order_by("-is_organiser", "player__folded_name")
    removals = member.club.removals.filter(player__is_active=True).select_related("player")
    page = Paginator(in_order, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    this_page = {"page": page.number} if page.number > 1 else {}
    context = {
        "club": member.club,
        "member": member,
        "may_organise": member.is_organiser and not member.club.closed_at,
        "is_only_organiser": running.is_only_organiser(member),
        "page": page,
        "target_and_back": reverse("clubs:act", args=[club_id], query=this_page),
        "removals": removals.order_by("-pk")[: joining.MOST_MEMBERS],
        "longest_name": LONGEST_NAME,
        **_invitation(request, member),
    }
    return render(request, "clubs/members.html", context)


@post_or_redirect("clubs:members")
@private_page
def act(request: HttpRequest, club_id: str) -> HttpResponse:
    visitor = Visitor.of(request)
    club = access.membership(visitor.user_id, club_id).club
    try:
        messages.success(request, _carry_out(request, visitor, club_id))
    except UnknownAction:
        raise
    except Refusal as refusal:
        messages.error(request, str(refusal))
    if club.memberships.filter(player=visitor.user_id).exists():
        number = request.GET.get("page")
        page = {"page": number} if number else {}
        return redirect(reverse("clubs:members", args=[club_id], query=page))
    return redirect("clubs:overview")


def _carry_out(request: HttpRequest, visitor: Visitor, club_id: str) -> str:
    """Does the action that was posted, and returns the message for it."""
    action = request.POST.get("action")
    match action:
        case "leave":
            running.leave(visitor, club_id)
            return _("You have left the club.")
        case "rename":
            running.rename(visitor, club_id, request.POST.get("name", ""))
            return _("The club has its new name.")
        case "renew":
            running.renew_link(visitor, club_id)
            return _("The link is new, and the old one no longer works.")
        case "invite":
            player = running.invite(visitor, club_id, number_in(request, "player"))
            return _("{name} is invited.").format(name=player)
        case "close":
            running.close(visitor, club_id)
            return _("The club is closed.")
        case "remove":
            player = running.remove(visitor, club_id, number_in(request, "player"))
            return _("{name} is no longer in the club.").format(name=player)
        case "let_back":
            running.let_back(visitor, club_id, number_in(request, "player"))
            # Translators: "They" is one player, who had been removed from a club.
            return _("They can join again by the link.")
        case "promote" | "demote":
            player_id, is_up = number_in(request, "player"), action == "promote"
            running.set_organiser(visitor, club_id, player_id, is_organiser=is_up)
            return (
                _("The club has another organiser.") if is_up else _("That is one organiser fewer.")
            )
    raise UnknownAction


def _yet_to_play(event: Event, players: dict[int, str]) -> list[str] | None:
    """Names the members with rounds left in an open event, those with most first."""
    if event.phase is not EventPhase.OPEN:
        return None
    played = dict(event.entries.values_list("player").annotate(Count("attempts")))
    members = sorted((played.get(pk, 0), name.lower(), name) for pk, name in players.items())
    return [
        _with_rounds_left(name, event.deals - rounds) if rounds else name
        for rounds, _order, name in members
        if rounds < event.deals
    ]


def _with_rounds_left(name: str, count: int) -> str:
    # Translators: A member, and how many of an event's rounds they have yet to play.
    text = ngettext("{name} ({count} left)", "{name} ({count} left)", count)
    return text.format(name=name, count=count)


def _todays_wins(players: dict[int, str], viewer_id: int) -> dict[str, Any]:
    """Returns the context for the members' wins of today's daily, the relaxed ones too."""
    today = dailies.today()
    page = daily_leaderboard(today, By.TIME).page_among(players, 1, viewer_id)
    ranked = [*page.entries, page.me] if page.me and page.me_is_elsewhere else page.entries
    attempts = Result.objects.filter(player__in=players, daily=today, kind=DAILY_KIND)
    wins = attempts.filter(status=Status.WON, voided=False).exclude(unranked_reason="")
    own_first = wins.alias(is_own=Q(player=viewer_id)).order_by("-is_own", "finished_at")
    unranked = own_first.select_related("player")[:PAGE_SIZE]
    return {
        "leaderboard": page,
        "ranked_wins": ranked,
        "unranked_wins": unranked,
        "todays_games": [*(win.game for win in ranked), *(win.pk for win in unranked)],
    }


def _season(request: HttpRequest, member: Membership) -> dict[str, Any]:
    """Returns the context for the table of the season that is asked for, or of the latest."""
    if not (seasons := honours.seasons_of(member.club_id)):
        return {}
    asked = request.GET.get("season")
    year = next((season for season in seasons if str(season) == asked), seasons[0])
    rows = honours.season_table(member.club_id, year)
    most = len(rows) if "all" in request.GET else PAGE_SIZE
    shown = rows[:most] + [row for row in rows[most:] if row.player_id == member.player_id]
    return {"seasons": seasons, "season": year, "season_rows": shown, "season_size": len(rows)}


def _invitation(request: HttpRequest, member: Membership) -> dict[str, Any]:
    """Returns the context for the club's link, which only an open club's organisers see."""
    if not member.is_organiser or member.club.closed_at:
        return {}
    path = member.club.invitation.get_absolute_url()
    link = absolute_url(request, path)
    invitable = running.invitable(member.club, member.player_id).order_by("folded_name")
    return {
        "invitation_path": path,
        "link": link,
        "is_local_link": is_local(link),
        "qr_code": qr_code(link),
        "invitable": invitable[: joining.MOST_MEMBERS],
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Shows where a club's link leads: its name and size, and nothing else of it."""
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
        joining.welcome(request, joining.join(player_id, key))
        return redirect(club)
    messages.info(request, _("One step more, and you are in {club}.").format(club=club))
    door = "account_login" if "sign_in" in request.POST else "account_signup"
    # Back here, which leads on to the club or says why not.
    return redirect(reverse(door, query={"next": joining.path_that_joins(key)}))
