"""The other games that a win is compared with. Each query reads a few rows, and no log."""

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from accounts.signing_in.names import DEMO_PREFIX
from games.engine.history import Status
from games.models import Game, Unranked
from games.models.game import GameQuerySet

_ROWS_READ = 100
_WINS_COMPARED = 20


def commands_before(game: Game) -> int:
    """Returns how many commands its player gave in their earlier games of the same deal."""
    same = _earlier(game).filter(layout=game.layout_id)
    return sum(same.values_list(F("log_length") - F("given_moves"), flat=True)[:_ROWS_READ])


def recent_wins(game: Game) -> list[tuple[int, int]]:
    """Returns the moves over par, and the undos, of its player's last wins in the same variant.

    Only the first game of each deal counts, since anyone can learn a deal by heart.
    """
    latest = _earlier(game).order_by("-started_at").values("pk")[:_ROWS_READ]
    games = Game.objects.filter(pk__in=latest).order_by("-started_at")
    firsts = dict(games.exclude(layout=game.layout_id).values_list("layout", "pk"))
    wins = _own_wins(games.filter(pk__in=firsts.values(), layout__variant=game.layout.variant))
    over_par = F("result__moves") - Coalesce("layout__par_at_least", "layout__par")
    wins = wins.exclude(layout__solution="")
    return list(wins.values_list(over_par, "result__undos")[:_WINS_COMPARED])


def others_wins(game: Game) -> list[int]:
    """Returns the moves, undone ones included, of some other players' longest wins of the deal.

    So that cheats cannot vouch for each other, these are the oldest accounts' wins, which were
    ranked or played on this game's terms, ended before it began, and passed their own screening.
    """
    same = Game.objects.filter(layout=game.layout_id, player__isnull=False).order_by("player")
    games = Game.objects.filter(pk__in=same.exclude(player=game.player).values("pk")[:_ROWS_READ])
    wins = _own_wins(games).filter(
        Q(result__flag=None) | Q(result__flag__is_settled=True),
        result__voided=False,
        result__unranked_reason__in=("", game.unranked_reason),
        result__finished_at__lt=game.started_at,
    )
    wins = wins.exclude(player__username__startswith=DEMO_PREFIX)
    made = F("result__moves") + F("result__undos")
    return list(dict(wins.order_by(made).values_list("player", made)).values())


def _earlier(game: Game) -> GameQuerySet:
    return Game.objects.filter(player=game.player, started_at__lt=game.started_at)


def _own_wins(games: GameQuerySet) -> GameQuerySet:
    """Keeps the wins that began at the deal, and that no hint or token is known to have helped."""
    wins = games.filter(result__status=Status.WON, result__assisted=False)
    return wins.filter(given_moves=0, exercise=False).exclude(unranked_reason=Unranked.BOT)
