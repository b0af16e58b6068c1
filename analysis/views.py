"""The analysis board's pages: of an address, a finished game or a solution, and its editor."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import Visitor, preferences_of
from analysis import addresses
from analysis.addresses import Start, Study
from analysis.comparing import comparisons_for
from core.api import json_refusal
from core.refusals import Refusal
from games.access import sight, solver_use
from games.coach.par import solved_deal
from games.coach.review.report import report
from games.coach.review.searching import InProgress, review_of
from games.dealing import dailies
from games.dealing.practice import read_import
from games.engine.branches import Branch
from games.engine.deals import FIRST_DEAL, numbered_deal, parse_deal_number
from games.engine.likeness import Likeness
from games.engine.moves import parse_line
from games.engine.variants import variant_or_standard
from games.limits import VERDICTS
from games.models import Layout
from games.modes import mode_of
from games.play.deadlines import load_settled
from games.play.loaded import Play
from games.refusals import (
    CannotBeWon,
    NoSolution,
    NotOverForReview,
    SolverUnavailable,
)
from games.solver.answers import Verdict
from games.views.importing import ImportForm
from games.wire import states


@require_safe
@never_cache
@gzip_page
def board(request: HttpRequest) -> HttpResponse:
    """Shows the study in the address. If it names a finished game, that game's review goes too."""
    visitor, query = Visitor.of(request), request.GET.dict()
    addresses.require_readable(query)
    start = addresses.start_in(query)
    play = _game_to_review(visitor, query.get("game"), start)
    if play:
        return _game_page(request, play)
    is_bare = not start
    start = start or Start(numbered_deal(FIRST_DEAL), FIRST_DEAL)
    # Even with no engine, it would be a way to try moves in a game that has no undo.
    solver_use.refuse_open_contest(visitor, Likeness(start.position))
    return _page(request, addresses.study_in(query, start), title=start.title, is_bare=is_bare)


@require_safe
@never_cache
@gzip_page
def deal_solution(request: HttpRequest, number: str) -> HttpResponse:
    shown, variant = parse_deal_number(number), variant_or_standard(request.GET.get("variant"))
    layout = solved_deal(shown, Visitor.of(request), variant)
    if not layout.verdict:
        raise SolverUnavailable
    return _solution_page(request, layout, str(layout), str(layout.page_url))


@require_safe
@never_cache
@gzip_page
def daily_solution(request: HttpRequest, date: str) -> HttpResponse:
    daily = dailies.find(dailies.parse_date(date))
    if not daily.is_dealt:
        raise NoSolution
    sight.require_lifted(Visitor.of(request), daily)
    url, is_secret = daily.get_absolute_url(), not daily.is_closed
    return _solution_page(request, daily.layout, str(daily), url, is_secret=is_secret)


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """Renders a game's review for the board's panel. Until then, it answers as the API does."""
    visitor = Visitor.of(request)
    try:
        play = load_settled(sight.visible_game(visitor, game_id))
        findings = review_of(play, visitor)
    except InProgress as progress:
        return JsonResponse(vars(progress), status=202)
    except Refusal as refusal:
        return json_refusal(refusal)
    context = report(play, findings, is_own=play.game.is_played_by(visitor))
    context |= {"game": play.game, "comparisons": comparisons_for(play, visitor)}
    return render(request, "analysis/review.html", context)


@require_safe
@gzip_page
def editor(request: HttpRequest) -> HttpResponse:
    config = {"preferences": preferences_of(request)}
    return render(request, "analysis/editor.html", {"config": config})


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    """Opens anything that imports on the board, at the end of its main line."""
    if request.method != "POST":
        return render(request, "analysis/paste.html", {"form": ImportForm()})
    visitor, form, status = Visitor.of(request), ImportForm(request.POST, request.FILES), 400
    if form.is_valid():
        try:
            VERDICTS.spend(visitor)
            data = form.cleaned_data
            game = read_import(visitor, data["game"], data["dialect"] or None)
            solver_use.refuse_open_contest(visitor, Likeness(game.start))
            branches = [Branch(0, game.line), *(each for each in game.branches if each.moves)]
            study = addresses.study_of(Start(game.start, game.deal), branches, len(game.line))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            return redirect(reverse("analysis:board", query=addresses.query_of(study)))
    return render(request, "analysis/paste.html", {"form": form}, status=status)


def _game_to_review(visitor: Visitor, game_id: str | None, start: Start | None) -> Play | None:
    """Returns the finished game that an address names.

    An address that has its own start is a whole study, so it opens without a game that is hidden.
    """
    if not game_id:
        return None
    try:
        play = load_settled(sight.visible_game(visitor, game_id))
        if not play.history.is_over:
            raise NotOverForReview
        solver_use.refuse_onlooker(visitor, play.game)
    except Refusal:
        if start:
            return None
        raise
    return play if not start or start.position == play.history.start else None


def _game_page(request: HttpRequest, play: Play) -> HttpResponse:
    game, line = play.game, play.history.line
    start = Start(play.history.start, game.layout.number)
    return _page(
        request,
        addresses.study_in(request.GET.dict(), start, line),
        played={"id": game.pk, "line": list(map(str, line))},
        secret_path=request.path if game.is_embargoed else None,
        title=game.title,
        game=game,
        mode=mode_of(game),
        is_own=sight.plays_in(Visitor.of(request), game),
        leaderboard_url=game.leaderboard_url,
    )


def _solution_page(
    request: HttpRequest, layout: Layout, title: str, back: str, *, is_secret: bool = False
) -> HttpResponse:
    """Opens the solver's line on the board, or raises a `Refusal` if there is none."""
    if not layout.solution:
        refusal = CannotBeWon() if layout.verdict == Verdict.LOST else NoSolution()
        raise refusal.leading_to(back)
    query, start = request.GET.dict(), Start(layout.position, layout.number)
    addresses.require_readable(query)
    return _page(
        request,
        addresses.study_in(query, start, parse_line(layout.solution)),
        secret_path=request.path if is_secret else None,
        title=title,
        solved=None if "moves" in query else layout,
        leaderboard_url=back,
    )


def _page(
    request: HttpRequest,
    study: Study,
    *,
    played: dict[str, Any] | None = None,
    secret_path: str | None = None,
    **context: Any,
) -> HttpResponse:
    """Renders the board. A deal that is still secret stays at `secret_path`, which guards it."""
    config = {
        "start": states.cards(study.start.position),
        "deal": study.start.deal,
        "branches": [[after, list(map(str, moves))] for after, moves in study.branches],
        "at": study.at,
        "most_moves": addresses.MOST_MOVES,
        "game": played,
        "secret_path": secret_path,
        "preferences": preferences_of(request),
    }
    return render(request, "analysis/board.html", {**context, "config": config})
