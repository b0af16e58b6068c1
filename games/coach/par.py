"""The par of a layout: found when it is first wanted, and lowered or proved once it is won."""

from contextlib import suppress
from typing import Any

from django.db.models import Min, Q
from django.dispatch import Signal
from django.forms import model_to_dict

from accounts.visitors import Visitor
from core import jobs
from core.refusals import RateLimited, Unavailable
from games.coach.asking import answer, asker_of, await_proof
from games.engine.deals import numbered_deal
from games.engine.history import Status
from games.engine.variants import STANDARD, Variant
from games.limits import SEARCHES
from games.models import Layout, Result
from games.play.endings import Change, Ending
from games.solver import pool
from games.solver.answers import Verdict
from games.solver.workers.turns import NOBODY, Asker

# Sent with `layout`, in the transaction that stores a numbered deal's proof.
deal_proved = Signal()


def find_par(layout: Layout, visitor: Visitor) -> None:
    """Solves a layout for a visitor, within their limits. If that fails, a later ask will."""
    if not layout.verdict:
        with suppress(RateLimited, Unavailable):
            SEARCHES.spend(visitor)
            solve(layout, asker_of(visitor))


def solve(layout: Layout, asker: Asker = NOBODY) -> None:
    """Gives a layout its par unless it has been solved, and stores that if the layout is stored."""
    if layout.verdict:
        return
    if layout.number:
        found = answer(lambda: pool.request_difficulty(layout.position, asker=asker))
        layout.difficulty = found or ""
    layout.note_solution(answer(lambda: pool.request_par(layout.position, asker=asker)))
    if layout.pk:
        _store_first_par(layout)


def known_deal(number: int, variant: Variant = STANDARD) -> Layout:
    """Returns a numbered deal with whatever is known of it. It searches and stores nothing."""
    layout = Layout.objects.filter(number=number, variant=str(variant)).first()
    return layout or Layout.of(numbered_deal(number, variant), number=number)


def solved_deal(number: int, visitor: Visitor, variant: Variant = STANDARD) -> Layout:
    """Returns a numbered deal with its par. It gets a row only for someone who plays here."""
    layout = known_deal(number, variant)
    find_par(layout, visitor)
    if layout.verdict and not layout.pk and not visitor.is_new:
        layout.pk = Layout.objects.numbered(number, variant).pk
        _store_first_par(layout)
    return layout


def follow_win(ending: Ending, **kwargs: Any) -> None:
    """Lowers a numbered deal's par to a shorter win, and queues its proof if it has had none."""
    (game, result, change), layout = ending, ending.game.layout
    if change is not Change.ENDED or not (result.is_won and layout.number):
        return
    if layout.par is None or result.moves < layout.par:
        lower_par(game.layout_id, result.moves)
    if layout.par_at_least is None:
        prove_deal.enqueue(layout_id=layout.pk)


@jobs.task("games.prove_deal", "Prove the deals that were won")
def prove_deal(layout_id: int) -> jobs.Store | None:
    """Gives a numbered deal its bound, and a shortest line if one is found. It is tried once."""
    layout = Layout.objects.filter(pk=layout_id, par_at_least=None).first()
    if not layout:
        return None
    solve(layout)
    proof = await_proof(layout)

    def store() -> None:
        stored = Layout.objects.select_for_update(no_key=True).get(pk=layout_id)
        stored.note_proof(proof)
        stored.save(update_fields=["verdict", "par", "par_at_least", "solution"])
        deal_proved.send(sender=Layout, layout=stored)

    return store


def _store_first_par(layout: Layout) -> None:
    """Stores what the solver found, unless that has been done, and reads back what stands."""
    facts = model_to_dict(layout, ["verdict", "par", "solution", "difficulty"])
    Layout.objects.filter(pk=layout.pk, verdict="").update(**facts)
    if layout.number:
        wins = Result.objects.filter(game__layout=layout.pk, status=Status.WON)
        if fewest := wins.aggregate(fewest=Min("moves"))["fewest"]:
            lower_par(layout.pk, fewest)
        layout.refresh_from_db(fields=[*facts, "par_at_least"])


def lower_par(layout_id: int, moves: int) -> None:
    """Makes a win a numbered deal's par, if it is shorter. Its line, a player's, is not kept."""
    beaten = Q(par__gt=moves) | Q(verdict=Verdict.UNKNOWN)
    Layout.objects.filter(beaten, pk=layout_id).update(par=moves, verdict=Verdict.WINNABLE)
