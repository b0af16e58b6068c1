"""Proofs of the shortest win, in CPU time on one core: `python -m benchmarks.solver_proofs [PART]`.

`thousand` takes about half an hour.
"""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, median

from benchmarks.solver import DATA, main, resident_peak_megabytes, timed
from games.engine.deals import numbered_deal
from games.engine.rules import positions_along
from games.engine.variants import OFFERED
from games.solver.answers import Proof, Verdict
from games.solver.budgets import DEALING_BOARDS
from games.solver.proving import prove, prove_briefly, prove_frugally
from games.solver.solving import decide, solve, solve_briskly, solve_shortest, solve_thoroughly


def against_published(proofs: list[Proof]) -> str:
    """Compares the proofs of deals 1, 2, 3 and so on with the best published lines."""
    best = json.loads((DATA / "par_lengths.json").read_text())
    shorter, unproved = [], []
    for deal, proof in enumerate(proofs, 1):
        length, published = len(proof.line or ()), best[str(deal)]
        if not length or (proof.at_least or 0) > published:
            raise SystemExit(f"Deal {deal} is wrong: it has a line of {published}, but {proof}.")
        if length < published:
            shorter.append(f"{deal} ({length} for {published})")
        if not proof.is_proved:
            unproved.append(f"{deal} ({proof.at_least} to {length})")
    return (
        f"{len(proofs) - len(unproved)} proved; open: {', '.join(unproved) or 'none'}; "
        f"{len(shorter)} shorter than published: {', '.join(shorter)}"
    )


def hundred() -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        return worker.submit(_hundred_in_a_new_process).result()


def _hundred_in_a_new_process() -> str:
    prove(numbered_deal(2))  # loads the kernels
    deals = [numbered_deal(deal) for deal in range(1, 101)]
    proofs, ours = timed(prove, deals)
    peak = resident_peak_megabytes()
    _, thorough = timed(solve_thoroughly, deals)
    return (
        f"{against_published(proofs)}; median {median(ours):.2f} s against --thorough's "
        f"{median(thorough):.2f} s ({median(ours) / median(thorough):.2f}x), "
        f"mean {fmean(ours):.2f} s, most {max(ours):.1f} s; a peak of {peak:.0f} MB"
    )


def on_a_site() -> str:
    """Proves deals 1-100 as a site does, from their ordinary par and in little memory."""
    deals = [numbered_deal(deal) for deal in range(1, 101)]
    lines = {deal: solve_shortest(deal).line or () for deal in deals}
    proofs, seconds = timed(lambda deal: prove_frugally(deal, lines[deal]), deals)
    return (
        f"{against_published(proofs)}; median {median(seconds):.2f} s, mean {fmean(seconds):.2f} s"
    )


def variants() -> str:
    """Proves each variant's first ten deals that the site would deal."""
    rows = []
    for variant in OFFERED:
        deals = (numbered_deal(deal, variant) for deal in range(1, 1000))
        won = (deal for deal in deals if decide(deal, DEALING_BOARDS) is Verdict.WINNABLE)
        proofs, seconds = timed(prove, (next(won) for _ in range(10)))
        proved = sum(proof.is_proved for proof in proofs)
        rows.append(f"\n  {variant}: {proved} of 10 proved, median {median(seconds):.2f} s")
    return "".join(rows)


def reviews() -> str:
    """Proves, as a review does, every fifth position of 40 roundabout wins."""
    positions = [
        position
        for deal in map(numbered_deal, range(1, 41))
        for position in positions_along(deal, solve(deal).line or ())[:-1:5]
    ]
    wins, hints = timed(solve_briskly, positions)
    pairs = zip(positions, wins, strict=True)
    proofs, seconds = timed(lambda pair: prove_briefly(pair[0], pair[1].line or ()), pairs)
    return (
        f"{fmean(proof.is_proved for proof in proofs):.0%} of {len(proofs)} positions are exact, "
        f"for {sum(seconds) / sum(hints):.2f} times the CPU of finding their wins"
    )


def thousand() -> str:
    proofs, seconds = timed(prove, map(numbered_deal, range(1, 1001)))
    return f"{against_published(proofs)}; mean {fmean(seconds):.2f} s, most {max(seconds):.0f} s"


PARTS = {part.__name__: part for part in (hundred, on_a_site, variants, reviews, thousand)}

if __name__ == "__main__":
    main(PARTS, __doc__)
