"""The pages of dailies, numbered deals, site-wide tables and ratings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.visitors import Visitor
from core.caching import cached_for_strangers
from games.coach.par import known_deal, solved_deal
from games.dealing import dailies
from games.engine.deals import FIRST_DEAL, LAST_DEAL, parse_deal_number
from games.engine.variants import EVERY_VARIANT, OFFERED, STANDARD, Variant, variant_or_standard
from games.play.unfinished import open_game_on
from leaderboards import scopes
from leaderboards.calendars import month_in_grace, month_of
from leaderboards.histograms import FEWEST_WINNERS, histogram
from leaderboards.medals import collection_in
from leaderboards.models import Table
from leaderboards.paging import (
    asked_choice,
    asked_page,
    asked_players,
    is_narrowed,
    page_for,
    page_number,
)
from leaderboards.previews import title_of_deal
from leaderboards.ranking import Ranking, Viewer
from leaderboards.ratings.showing import IDLE_AFTER, rating_leaderboard
from leaderboards.ratings.strength import PROVISIONAL_GAMES
from leaderboards.scopes import By, RankedWin
from leaderboards.sharing import share_of
from leaderboards.standings import Period
from leaderboards.today import daily_summary
from leaderboards.turnout import turnout_of

_ORDERS = {By.TIME: gettext_lazy("Fastest"), By.MOVES: gettext_lazy("Fewest moves")}
# None is called a streak, which would be taken for a win streak.
_TABLES = {
    Table.FASTEST: gettext_lazy("Fastest win"),
    Table.PAR: gettext_lazy("Fewest moves"),
    Table.WINS: gettext_lazy("Most dailies won"),
    Table.STREAK: gettext_lazy("Most days in a row"),
}
_CAPTIONS = {
    # Translators: A leaderboard's heading. {table} is its name, such as "Fastest win".
    Period.WEEK: gettext_lazy("{table}, this week"),
    Period.MONTH: gettext_lazy("{table}, this month"),
    Period.ALL: gettext_lazy("{table}, all time"),
}
_OTHER_VARIANTS = [variant for variant in EVERY_VARIANT if variant not in OFFERED]


@require_safe
@never_cache
@cached_for_strangers
def daily(request: HttpRequest, date: str = "today") -> HttpResponse:
    """Shows a daily: its cards, the visitor's attempt, the calendar and both leaderboards."""
    shown = dailies.find_for_page(dailies.parse_date(date))
    viewer = request.user if isinstance(request.user, User) else None
    visitor = Visitor.of(request)
    context = daily_summary(shown, visitor)
    rankings = [scopes.daily_leaderboard(shown.date, by) for by in By]
    context |= _both(request, rankings, context["viewer"])
    worldwide = context["leaderboards"]
    if is_narrowed(request):
        worldwide = [ranking.cached_page(1, context["viewer"], size=3) for ranking in rankings]
    if result := context["result"]:
        attempt, stands = context["attempt"], result.is_won and not result.voided
        total = worldwide[0].total
        if total >= FEWEST_WINNERS:
            is_placed = stands and not attempt.is_relaxed
            mine = {By.TIME: result.elapsed_ms, By.MOVES: result.moves} if is_placed else {}
            context["histograms"] = {
                by: histogram(shown.date, by, total, mine.get(by)) for by in By
            }
        if stands and viewer:
            ranks = {By(page.by): (page.me.rank, page.total) for page in worldwide if page.me}
            streak = context["streaks"].current
            context["share"] = share_of(visitor, shown, attempt, viewer.preferences, ranks, streak)
    context |= {
        "is_revealed": shown.is_dealt and bool(result or shown.is_closed),
        "perfect_moves": shown.is_dealt and shown.layout.par_proved and shown.par,
        "worldwide": worldwide,
        "topic": shown.date.isoformat(),
        "month": month_of(collection_in(context["wins"], shown.date), viewer, context["marks"]),
        "in_grace": viewer and month_in_grace(context["wins"]),
        "prefers_relaxed": bool(viewer and viewer.preferences.relaxed_daily),
    }
    return render(request, "leaderboards/daily.html", context)


@require_safe
def deal(request: HttpRequest, number: str) -> HttpResponse:
    """Shows a numbered deal and its leaderboards. A crawler starts no search for its par."""
    shown, variant = parse_deal_number(number), variant_or_standard(request.GET.get("variant"))
    visitor = Visitor.of(request)
    layout = known_deal(shown, variant) if visitor.is_new else solved_deal(shown, visitor, variant)
    context = {
        "layout": layout,
        "search_title": title_of_deal(layout),
        **_both(request, [scopes.deal_leaderboard(shown, by, variant) for by in By]),
        "topic": scopes.deal_topic(shown, variant),
        "perfect_moves": layout.par_proved and layout.par,
        "turnout": turnout_of(layout),
        "open_game": None if visitor.is_new else open_game_on(layout, visitor),
        "previous": shown > FIRST_DEAL and _deal_url(shown - 1, variant),
        "next": shown < LAST_DEAL and _deal_url(shown + 1, variant),
        "other_variants": _OTHER_VARIANTS,
    }
    return render(request, "leaderboards/deal.html", context)


@require_safe
@cached_for_strangers
def overview(request: HttpRequest) -> HttpResponse:
    """Shows one site-wide table of the dailies, or leads to the deal whose number was typed."""
    if number := request.GET.get("deal"):
        variant = variant_or_standard(request.GET.get("variant"))
        return redirect(_deal_url(parse_deal_number(number), variant))
    table = asked_choice(request, "table", Table.FASTEST)
    period = asked_choice(request, "period", Period.WEEK)
    context = {
        "table": table,
        "tables": _TABLES.items(),
        "periods": Period.choices,
        "caption": _CAPTIONS[period].format(table=_TABLES[table]),
        "leaderboard": asked_page(request, scopes.site_table(table, period)),
        "topic": dailies.today().isoformat(),
    }
    return render(request, "leaderboards/overview.html", context)


@require_safe
@cached_for_strangers
def ratings(request: HttpRequest) -> HttpResponse:
    context = {
        "caption": _("Highest rated"),
        "leaderboard": asked_page(request, rating_leaderboard()),
        "provisional_games": PROVISIONAL_GAMES,
        "idle_after": IDLE_AFTER,
    }
    return render(request, "leaderboards/ratings.html", context)


def _deal_url(number: int, variant: Variant) -> str:
    query = {} if variant == STANDARD else {"variant": str(variant)}
    return reverse("deal", args=[number], query=query)


def _both(
    request: HttpRequest, rankings: list[Ranking[RankedWin]], viewer: Viewer | None = None
) -> dict[str, Any]:
    """Returns the context for `by_time_and_moves.html`. `viewer` has the same row in both."""
    players, number = asked_players(request), page_number(request)
    if viewer and players is None:
        pages = [ranking.cached_page(number, viewer) for ranking in rankings]
    else:
        pages = [page_for(request, ranking, players, number) for ranking in rankings]
    by = asked_choice(request, "by", By.TIME)
    return {"leaderboards": pages, "orders": _ORDERS.items(), "by": by}
