"""The stored outcomes of contests. After a game's end, only a void or a restore changes one."""

from typing import Any

from games.engine.history import History
from games.models import Contest, Entrant, Game, Result


def outcome_of(result: Result, history: History) -> dict[str, Any]:
    """Returns the fields that an `Entrant` copies from its game when that ends."""
    return {
        "status": result.status,
        "elapsed_ms": result.elapsed_ms,
        "moves": result.moves,
        "cards_home": history.position.cards_home,
        "finished_at": result.finished_at,
        "voided": result.voided,
    }


def store(game: Game, outcome: dict[str, Any]) -> None:
    """Updates the game's entrant, and locks its contest so that outcomes change one at a time."""
    contests = Contest.objects.select_for_update(of=["self"])
    if game.contest and contests.filter(entrants__game=game).exists():
        Entrant.objects.filter(game=game).update(**outcome)
