from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from games import dailies, replays, spoilers
from games.engine.deals import parse_deal_number
from games.errors import NotFound, Unavailable
from games.models import Daily
from games.solving import BUSY, solved_deal
from leaderboards.boards import Board, By, Page
from leaderboards.today import daily_summary


@require_safe
def daily(request: HttpRequest, date: str = "today") -> HttpResponse:
    shown = dailies.find(dailies.parse_date(date))
    neighbours = Daily.objects.filter(date__lte=dailies.today()).order_by("date")
    context = {
        **daily_summary(shown, Visitor.of(request)),
        "boards": _both(request, lambda by: Board.of_daily(shown.date, by)),
        "earlier": neighbours.filter(date__lt=shown.date).last(),
        "later": neighbours.filter(date__gt=shown.date).first(),
    }
    return render(request, "leaderboards/daily.html", context)


@require_safe
def deal(request: HttpRequest, number: str) -> HttpResponse:
    shown = parse_deal_number(number)
    context = {
        "layout": solved_deal(shown, Visitor.of(request)),
        "boards": _both(request, lambda by: Board.of_deal(shown, by)),
    }
    return render(request, "leaderboards/deal.html", context)


@require_safe
def deal_solution(request: HttpRequest, number: str) -> HttpResponse:
    layout = solved_deal(parse_deal_number(number), Visitor.of(request))
    if not layout.verdict:
        raise Unavailable(BUSY)
    return replays.solution_page(request, layout, str(layout), reverse("deal", args=[number]))


@require_safe
@never_cache
def daily_solution(request: HttpRequest, date: str) -> HttpResponse:
    shown = dailies.find(dailies.parse_date(date))
    spoilers.require_lifted(Visitor.of(request), shown.embargo)
    return replays.solution_page(request, shown.layout, str(shown), shown.get_absolute_url())


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    if number := request.GET.get("deal"):
        return redirect("deal", parse_deal_number(number))
    today = dailies.find(dailies.today())
    context = {
        "daily": today,
        "boards": _both(request, lambda by: Board.of_daily(today.date, by)),
        "recent": Daily.objects.filter(date__lt=today.date).order_by("-date")[:14],
    }
    return render(request, "leaderboards/overview.html", context)


def _both(request: HttpRequest, board: Callable[[By], Board]) -> list[Page]:
    page = request.GET.get("page", "1")
    if not (page.isdecimal() and len(page) < 10 and int(page) > 0):
        raise NotFound("Pages are numbered from 1.")
    return [board(by).page(int(page), request.user.pk) for by in By]
