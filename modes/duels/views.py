from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.relations import blocked_by
from accounts.visitors import Visitor
from core.views import post_or_redirect
from games.access.sight import consents
from games.views.charts import cards_home_chart
from modes.duels import challenges, notices, seeking
from modes.duels.bots import LEVELS
from modes.duels.models import Duel, DuelOutcome, Seek, Side
from modes.duels.outcomes import outcome_of
from modes.duels.refusals import AlreadyPaired, NoSuchDuel, SignInToChallenge, UnknownDuelAction
from modes.duels.reports import label_for, report_for, report_on
from modes.duels.selectors import duels_of
from modes.duels.states import DuelPhase, duel_state

DUELS_A_PAGE = 10
MOST_OPEN_SHOWN = 50


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    duels = duels_of(visitor)
    page = Paginator(duels.exclude(closed_at=None), DUELS_A_PAGE).get_page(request.GET.get("page"))
    unclosed = duels.filter(closed_at=None)[:MOST_OPEN_SHOWN]
    context = {
        "levels": LEVELS.values(),
        "open_duels": [_row(duel, visitor) for duel in unclosed],
        "closed_duels": [_row(duel, visitor) for duel in page],
        "page": page,
    }
    return render(request, "duels/lobby.html", context)


@post_or_redirect("duels:lobby")
def new_duel(request: HttpRequest) -> HttpResponse:
    rival, bot = request.POST.get("rival"), request.POST.get("bot")
    try:
        begun = challenges.start_duel(Visitor.about_to_play(request), rival, bot)
    except SignInToChallenge:
        return redirect_to_login(reverse("friends:turns", query={"q": str(rival)[:30]}))
    return redirect("duels:duel", begun.id)


@require_safe
@never_cache
def duel_page(request: HttpRequest, duel_id: str) -> HttpResponse:
    found, visitor = seeking.find(duel_id), Visitor.of(request)
    if isinstance(found, Seek):
        if found.player_id != visitor.user_id:
            raise NoSuchDuel
        state = duel_state(found)
        return render(request, "duels/duel.html", {"state": state, "config": {"duel": state}})
    own = found.side_of(visitor)
    if not own and not found.closed_at:
        raise NoSuchDuel
    context = _result(found, own, visitor)
    if own and own.game and context["state"]["phase"] is DuelPhase.RACING:
        return redirect(own.game)
    finished = [
        (_("You") if side is own else str(side), side.game)
        for side in context["attempts"]
        if side.game and side.is_over
    ]
    context["chart"] = cards_home_chart(finished, visitor) if finished else None
    return render(request, "duels/duel.html", context)


@require_safe
@never_cache
def result(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Renders the parts of the table that change once the player's attempt is over."""
    visitor = Visitor.of(request)
    own = seeking.own_part(visitor, duel_id)
    if not isinstance(own, Side):
        raise NoSuchDuel
    return render(request, "duels/at_the_table.html", _result(own.duel, own, visitor))


@post_or_redirect("duels:duel")
def act(request: HttpRequest, duel_id: str) -> HttpResponse:
    visitor = Visitor.of(request)
    match request.POST.get("action"):
        case "accept":
            challenges.accept(visitor, duel_id)
        case "decline":
            challenges.decline(visitor, duel_id)
        case "cancel":
            try:
                seeking.cancel(visitor, duel_id)
                return redirect("duels:lobby")
            except AlreadyPaired as refusal:  # the countdown is running, so no page is to be read
                messages.info(request, str(refusal))
        case _:
            raise UnknownDuelAction
    return redirect("duels:duel", duel_id)


def _row(duel: Duel, visitor: Visitor) -> dict[str, Any]:
    own = duel.side_of(visitor) or duel.first
    return {"duel": duel, "own": own, "state": duel_state(own), "label": label_for(own)}


def _result(duel: Duel, own: Side | None, visitor: Visitor) -> dict[str, Any]:
    """Returns a duel's context. Attempts show once one's own is over, or the duel has closed."""
    sides = [own or duel.first, (own or duel.first).rival]
    shown = [side for side in sides if side.entrant] if not own or own.is_over else []
    winner = {DuelOutcome.WON.value: sides[0], DuelOutcome.LOST.value: sides[1]}
    context: dict[str, Any] = {
        "duel": duel,
        "own": own,
        "report": report_for(own) if own else report_on(duel),
        "attempts": shown,
        "may_watch": consents(sides[1].player),
        "winner": winner.get(outcome_of(sides[0]) or ""),
    }
    if own:
        if not visitor.gets_no_body:
            notices.mark_seen(own)
        context["state"] = state = duel_state(own)
        context["config"] = {"duel": state}
        if state["outcome"] == DuelOutcome.LOST and own.entrant and own.entrant.moves:
            context["lost_game_id"] = own.game_id
        rival = own.rival.player
        if state["outcome"] and rival and rival.is_active:
            context["may_challenge"] = rival.pk not in blocked_by(own.player_id)
    return context
