"""A player's page, the search for one, and their progress after a game."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.models import Follow, User
from accounts.players import find_player, search_players
from accounts.relations import blocked_by
from accounts.visitors import Visitor
from core.limits import Allowance
from core.views import post_or_redirect
from games.access.listings import games_on_profile
from games.access.sight import consents, known_game
from games.models.game import GameQuerySet
from games.modes import every_mode
from games.play.figures import PERFECT, figures_of
from leaderboards.daily_streaks import streaks_of
from leaderboards.medals import collection_after
from leaderboards.models import Table
from leaderboards.ratings.labels import rating_label_of
from leaderboards.ratings.showing import rating_graph
from leaderboards.scopes import site_table
from leaderboards.standings import Period
from modes.clubs.honours import trophies_of
from modes.duels.selectors import head_to_head, record_of
from modes.puzzles.ratings import rating_and_graph
from modes.tables.wins import count_on_profile, wins_of, with_whom
from profiles import habits, offers, statistics
from profiles.badges.earning import earned_by
from profiles.badges.keeping import awards_of
from profiles.badges.showing import profile_context

HISTORY_PAGE = 20
RECENT_GAMES = 5
RECENT_SHARED_WINS = 3
MOST_TROPHIES = 24  # the latest

_OUTCOMES = {
    "won": Q(result__status="won"),
    "perfect": PERFECT,
    "lost": Q(result__status__in=["resigned", "expired"]),
    "unfinished": Q(result=None),
}
_OUTCOME_LABELS = {
    "": gettext_lazy("Any result"),
    "won": pgettext_lazy("games to list", "Won"),
    "perfect": pgettext_lazy("games to list", "Perfect"),
    "lost": pgettext_lazy("games to list", "Lost"),
    "unfinished": pgettext_lazy("games to list", "Unfinished"),
}
PLAYERS_A_PAGE = 25
_MOST_REGULARS = 8
# Translators: In "That is too many {what} in a minute."
NAME_SEARCHES = Allowance(gettext_noop("searches for a player"), per_player=60, per_address=180)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player, viewer_id = find_player(username), request.user.pk
    games = games_on_profile(Visitor.of(request), player)
    counted = games.filter(counts_on_profile=True)
    is_own, record = player.pk == viewer_id, record_of(player.pk)
    context: dict[str, Any] = {
        "player": player,
        "is_own": is_own,
        **statistics.summarise(counted),
        **_history_context(request, games),
        "rating": rating_label_of(player),
        "rating_graph": rating_graph(player.pk) if hasattr(player, "rating") else None,
        "record": record,
        "rivals": head_to_head(player.pk) if record.played else [],
        **rating_and_graph(player.pk),
        "tally": habits.commonest_mistake(counted) if is_own else None,
        "trophies": trophies_of(player.pk, viewer_id)[:MOST_TROPHIES],
        "uncounted": games.filter(counts_on_profile=False).count(),
        "perfect_games": counted.filter(PERFECT).count(),
        "streaks": streaks_of(player.pk),
        "win_streaks": list(player.win_streaks.filter(best__gt=0).order_by("-best", "variant")),
        "may_be_watched": consents(player),
        "won_together": count_on_profile(player, viewer_id),
    }
    if is_own and context["won_together"] and not context["is_full_list"]:
        owner = Visitor(player.pk)
        context["shared_wins"] = with_whom(owner, wins_of(owner)[:RECENT_SHARED_WINS])
    if not context["is_full_list"]:
        context |= profile_context(awards_of(player, viewer_id), is_own=is_own)
    if viewer_id and not is_own:
        context |= _relation_context(viewer_id, player, has_duelled=bool(record.played))
    context["has_games"] = context["totals"]["played"] or context["uncounted"]
    return render(request, "profiles/profile.html", context)


@require_safe
@never_cache
def progress(request: HttpRequest, game_id: str) -> HttpResponse:
    """Renders the player's own parts of a game's result dialog. Anyone else gets nothing."""
    visitor = Visitor.of(request)
    game = known_game(visitor, game_id)
    if not game.is_played_by(visitor):
        return HttpResponse()
    if game.exercise:
        return render(request, "profiles/earned.html", {"earned": earned_by(game)})
    if not hasattr(game, "result"):
        return HttpResponse()
    context = {
        "collection": collection_after(game),
        "game": game,
        "earned": earned_by(game),
        "offer": offers.offer_after(request, game),
        "figures": figures_of(visitor),
    }
    return render(request, "games/table/progress.html", context)


@login_required
@post_or_redirect(
    "profile", gettext_lazy("Nothing has changed. Use the button above to follow or unfollow.")
)
def follow(request: HttpRequest, username: str) -> HttpResponse:
    change = relations.follow if request.POST.get("follow") == "yes" else relations.unfollow
    player = find_player(username)
    change(cast(User, request.user), player)
    return redirect(player)


@login_required
@post_or_redirect(
    "profile", gettext_lazy("Nothing has changed. Use the button above to block or unblock.")
)
def block(request: HttpRequest, username: str) -> HttpResponse:
    change = relations.block if request.POST.get("block") == "yes" else relations.unblock
    player = find_player(username)
    change(cast(User, request.user), player)
    return redirect(player)


def _history_context(request: HttpRequest, games: GameQuerySet) -> dict[str, Any]:
    """Returns the player's latest few games, or the page of them that the query asks for."""
    is_full_list = bool(request.GET.keys() & {"page", "kind", "outcome"})
    size = HISTORY_PAGE if is_full_list else RECENT_GAMES
    listed = [mode for mode in every_mode() if not (mode.terms.exercise or mode.seatings)]
    kinds = {mode.kind: mode.label for mode in listed}
    kind = request.GET.get("kind")
    if kind in kinds:
        games = games.filter(kind=kind)
    games = games.filter(_OUTCOMES.get(request.GET.get("outcome", ""), Q()))
    games = games.select_related("layout", "embargo", "result").order_by("-started_at")
    games = games.prefetch_related(*(name for mode in every_mode() for name in mode.history_needs))
    return {
        "history": Paginator(games, size).get_page(request.GET.get("page")),
        "is_full_list": is_full_list,
        "this_year": timezone.now().year,
        "kinds": [("", _("All kinds")), *kinds.items()],
        "outcomes": _OUTCOME_LABELS.items(),
    }


def _relation_context(viewer_id: int, player: User, *, has_duelled: bool) -> dict[str, Any]:
    """Returns whether the viewer follows or blocks the player, and their record in duels."""
    against = head_to_head(viewer_id, player.pk) if has_duelled else []
    return {
        "is_followed": Follow.objects.filter(follower=viewer_id, followed=player).exists(),
        "is_blocked": player.blocked_by.filter(blocker=viewer_id).exists(),
        "viewers_record": against[0] if against else None,
    }


def search(visitor: Visitor, text: str) -> QuerySet[User]:
    NAME_SEARCHES.spend(visitor)
    return search_players(text).select_related("rating")


@require_safe
def search_page(request: HttpRequest) -> HttpResponse:
    """Lists the players found. Before a search, lists those followed, or else some to meet."""
    if text := request.GET.get("q", "").strip():
        players = search(Visitor.of(request), text)
    else:
        followed = User.objects.filter(followers__follower=request.user.pk or 0, is_active=True)
        players = followed.select_related("rating").order_by("username")
    page = Paginator(players, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "text": text,
        "page": page,
        "regulars": [] if page else _regulars(request.user.pk),
        "blocked": blocked_by(request.user.pk),
    }
    return render(request, "profiles/search.html", context)


def _regulars(viewer_id: int | None) -> list[User]:
    """Returns the players who have won the most dailies this month, without the viewer."""
    leaders = site_table(Table.WINS, Period.MONTH).page(1, None).entries
    names = [leader.username for leader in leaders]
    others = User.objects.exclude(pk=viewer_id or 0).select_related("rating")
    players = others.filter(username__in=names)
    return sorted(players, key=lambda player: names.index(player.username))[:_MOST_REGULARS]
