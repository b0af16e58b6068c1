from collections.abc import Callable
from typing import TypeVar

from django.db.models import TextChoices
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.visitors import Visitor
from core.views import same_for_strangers
from games.access import sight
from games.coach.par import solved_deal
from games.dealing import dailies
from games.engine.deals import parse_deal_number
from games.engine.variants import EVERY_VARIANT, Variant, variant_or_standard
from games.refusals import NoSolution, SolverUnavailable
from games.views import replays
from leaderboards.calendars import month_of
from leaderboards.histograms import histogram
from leaderboards.models import Table
from leaderboards.paging import asked_page, asked_players, is_narrowed
from leaderboards.ranking import Page, Ranking
from leaderboards.ratings.showing import rating_leaderboard
from leaderboards.ratings.strength import PROVISIONAL_GAMES
from leaderboards.refusals import NoSuchChoice
from leaderboards.scopes import By, daily_leaderboard, deal_leaderboard, deal_topic, site_table
from leaderboards.standings import Period
from leaderboards.today import daily_summary, share_text

T = TypeVar("T")
Choice = TypeVar("Choice", bound=TextChoices)


@require_safe
@never_cache
@same_for_strangers
def daily(request: HttpRequest, date: str = "today") -> HttpResponse:
    shown, viewer_id = dailies.find(dailies.parse_date(date)), request.user.pk
    viewer = request.user if isinstance(request.user, User) else None
    context = daily_summary(shown, Visitor.of(request))
    leaderboards = worldwide = _both(request, lambda by: daily_leaderboard(shown.date, by))
    if is_narrowed(request):
        worldwide = [daily_leaderboard(shown.date, by).page(1, viewer_id, size=1) for by in By]
    if result := context["result"]:
        mine = {By.TIME: result.elapsed_ms, By.MOVES: result.moves} if result.is_won else {}
        context["histograms"] = {
            by: histogram(shown.date, by, worldwide[0].total, mine.get(by)) for by in By
        }
        if result.is_won and not result.voided:
            ranks = {By(it.by): (it.me.rank, it.total) for it in worldwide if it.me}
            context["share"] = share_text(shown, result, ranks, context["streaks"].current)
    context |= {
        "leaderboards": leaderboards,
        "worldwide": worldwide,
        "month": month_of(shown.date, viewer, context["marks"]),
    }
    return render(request, "leaderboards/daily.html", context)


@require_safe
def deal(request: HttpRequest, number: str) -> HttpResponse:
    shown, variant = parse_deal_number(number), _variant(request)
    context = {
        "layout": solved_deal(shown, Visitor.of(request), variant),
        "leaderboards": _both(request, lambda by: deal_leaderboard(shown, by, variant)),
        "topic": deal_topic(shown, variant),
        "every_variant": EVERY_VARIANT,
    }
    return render(request, "leaderboards/deal.html", context)


@require_safe
def deal_solution(request: HttpRequest, number: str) -> HttpResponse:
    layout = solved_deal(parse_deal_number(number), Visitor.of(request), _variant(request))
    if not layout.verdict:
        raise SolverUnavailable
    return replays.solution_page(request, layout, str(layout), str(layout.page_url))


@require_safe
@never_cache
def daily_solution(request: HttpRequest, date: str) -> HttpResponse:
    shown = dailies.find(dailies.parse_date(date))
    if not shown.is_dealt:
        raise NoSolution
    sight.require_lifted(Visitor.of(request), shown)
    return replays.solution_page(request, shown.layout, str(shown), shown.get_absolute_url())


@require_safe
@same_for_strangers
def overview(request: HttpRequest) -> HttpResponse:
    if number := request.GET.get("deal"):
        return redirect("deal", parse_deal_number(number))
    table, period = (
        _chosen(request, "table", Table.FASTEST),
        _chosen(request, "period", Period.WEEK),
    )
    today = dailies.find(dailies.today())
    fastest = daily_leaderboard(today.date, By.TIME)
    context = {
        "table": table,
        "tables": Table.choices,
        "period": period,
        "periods": Period.choices,
        "standings": asked_page(request, site_table(table, period)),
        "daily": today,
        "leaderboard": fastest.page_among(asked_players(request), 1, request.user.pk, size=5),
    }
    return render(request, "leaderboards/overview.html", context)


@require_safe
@same_for_strangers
def ratings(request: HttpRequest) -> HttpResponse:
    context = {
        "leaderboard": asked_page(request, rating_leaderboard()),
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "leaderboards/ratings.html", context)


def _chosen(request: HttpRequest, name: str, default: Choice) -> Choice:
    choices = type(default)
    if (value := request.GET.get(name, default)) not in choices.values:
        raise NoSuchChoice(name=name, choices=", ".join(choices.values))
    return choices(value)


def _variant(request: HttpRequest) -> Variant:
    return variant_or_standard(request.GET.get("variant"))


def _both(request: HttpRequest, leaderboard: Callable[[By], Ranking[T]]) -> list[Page[T]]:
    return [asked_page(request, leaderboard(by)) for by in By]
