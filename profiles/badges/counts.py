"""The things that badges count.

Each rests on the player's own games alone, so nothing that a rival or a club does later can take
a badge away.
"""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.engine.history import Status
from games.engine.variants import STANDARD
from games.models import Game, Result
from games.play.figures import PERFECT
from games.solver.answers import Difficulty
from modes.clubs.mode import EVENT
from modes.duels.mode import DUEL
from modes.duels.models import Kind, Side
from modes.lessons.models import Attempt as LessonAttempt
from modes.puzzles.models import Attempt as PuzzleAttempt
from modes.puzzles.models import PuzzleOutcome
from modes.races.mode import RACE
from profiles.badges.counting import Count, DailyStreak, Scope, Way

# Other practice may be on the layout of a lesson, a puzzle or a retry, which starts part-way.
_FROM_THE_DEAL = Q(game__counts_on_profile=True) | Q(deal__isnull=False) | Q(daily__isnull=False)
_WINS = Result.objects.filter(_FROM_THE_DEAL, status=Status.WON, voided=False)
_LOSSES = Result.objects.filter(voided=False, game__has_move=True).exclude(status=Status.WON)
_NOT_VOIDED = Q(game__result=None) | Q(game__result__voided=False)


def _wins(scope: Scope, *conditions: Q | Exists, **lookups: Any) -> QuerySet[Result]:
    return scope.narrow(_WINS).filter(*conditions, **lookups)


def _daily_wins(scope: Scope) -> QuerySet[Result]:
    return _wins(scope, daily__isnull=False)


def _wins_in_company(scope: Scope) -> QuerySet[Result]:
    challenge = Side.objects.filter(entrant__game=OuterRef("game"), duel__kind=Kind.CHALLENGE)
    return _wins(scope, Q(kind__in=[RACE.kind, EVENT.kind]) | Q(Exists(challenge), kind=DUEL.kind))


def _wins_after_a_loss(scope: Scope) -> QuerySet[Result]:
    losses = scope.narrow(_LOSSES).filter(finished_at__lt=OuterRef("finished_at"))
    of_the_deal = losses.filter(deal=OuterRef("deal"), variant=OuterRef("variant"))
    of_the_daily = losses.filter(daily=OuterRef("daily"))
    return _wins(scope, Q(Exists(of_the_deal)) | Q(Exists(of_the_daily)))


def _perfect_games(scope: Scope) -> QuerySet[Result]:
    return _wins(scope, game__in=Game.objects.filter(PERFECT, player=scope.player_id))


def _lessons_done(scope: Scope) -> QuerySet[LessonAttempt]:
    done = LessonAttempt.objects.filter(_NOT_VOIDED, done_at__isnull=False)
    return scope.narrow(done, player="game__player")


def _puzzles_solved(scope: Scope) -> QuerySet[PuzzleAttempt]:
    return scope.narrow(PuzzleAttempt.objects.filter(_NOT_VOIDED, outcome=PuzzleOutcome.SOLVED))


_PLAY = Way(_("Play"), field="variant", value=str(STANDARD))
_TO_THE_DAILY = Way(_("The daily"), reverse_lazy("daily"))

ANY_WINS = Count(_wins, Way(_("Play"), field="difficulty", value=Difficulty.EASY))
WINS = Count(lambda scope: _wins(scope, game__counts_on_profile=True), _PLAY)
DAILIES = Count(_daily_wins, _TO_THE_DAILY, once_for="daily")
DAILY_STREAK = DailyStreak(_daily_wins, _TO_THE_DAILY)
LESSONS = Count(
    _lessons_done,
    Way(_("Lessons"), reverse_lazy("lessons:overview")),
    at="done_at",
    once_for="slug",
)
PUZZLES = Count(
    _puzzles_solved,
    Way(_("Puzzles"), reverse_lazy("puzzles:overview")),
    at="decided_at",
    once_for="puzzle",
)
WINS_IN_VARIANTS = Count(
    lambda scope: _wins(scope, ~Q(variant=str(STANDARD))),
    # Translators: A button beside a badge. "It" is another variant.
    Way(_("Try it"), field="variant", value="8x6"),
)
WINS_IN_COMPANY = Count(_wins_in_company, Way(_("Play a friend"), reverse_lazy("friends:door")))
HARD_WINS = Count(
    lambda scope: _wins(scope, game__layout__difficulty=Difficulty.HARD),
    # Translators: A button beside a badge. "One" is a hard deal.
    Way(_("Try one"), field="difficulty", value=Difficulty.HARD),
)
# Translators: A button beside a badge. "One" is a game that the player gave up.
WINS_AFTER_A_LOSS = Count(_wins_after_a_loss, Way(_("Find one"), "?outcome=lost#games"))
PERFECT_GAMES = Count(_perfect_games, _TO_THE_DAILY)
FIRST_HUNDRED_DEALS = Count(
    lambda scope: _wins(scope, deal__lte=100, variant=str(STANDARD)),
    Way(_("The map"), reverse_lazy("sequence:part", args=["1-100"])),
    once_for="deal",
)
