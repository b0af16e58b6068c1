"""`freecell solve`: verdicts and winning lines for numbered deals and boards."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from games.engine.deals import FIRST_DEAL, LAST_DEAL, numbered_deal
from games.engine.moves import format_line
from games.engine.position import Position
from games.engine.variants import STANDARD, Variant
from games.management.files import add_variant_option, chosen_variant, file_title, read_file
from games.solver.answers import Proof, Solution, Verdict
from games.solver.budgets import LONG_PROOF, QUICK_PROOF
from games.solver.proving import prove
from games.solver.solving import decide, decide_deals, solve, solve_shortest, solve_thoroughly

_DEALS = re.compile(r"(-?[0-9]{1,100})(?:-([0-9]{1,100}))?")
_MOVES_PER_ROW = 10  # as fc-solve prints them
_INTERRUPTED = 130  # the shell's status for Ctrl-C


class Problem(NamedTuple):
    """One position to solve."""

    title: str
    deal: int | None
    position: Position


class Deals(NamedTuple):
    """A range of numbered deals to solve."""

    numbers: range
    variant: Variant


Sources = Sequence[Deals | Problem]
Item = TypeVar("Item")


class Command(BaseCommand):
    help = "Say whether deals or boards can be won, and how."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "what",
            nargs="+",
            metavar="WHAT",
            help="a deal number, a range such as 1-32000, or a file to import (- for stdin)",
        )
        parser.add_argument("--shortest", action="store_true", help="search for a short win")
        parser.add_argument(
            "--thorough", action="store_true", help="spend about a second on a shorter win still"
        )
        parser.add_argument(
            "--prove", action="store_true", help="find the shortest win, and prove that it is"
        )
        add_variant_option(parser)
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
        parser.add_argument("--summary", action="store_true", help="print only the totals, as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["prove"] and options["summary"]:
            raise CommandError("--summary counts only verdicts. Leave it out to see the proofs.")
        # Every argument is checked first, so that a typing error does not end a long run.
        variant = chosen_variant(options["variant"])
        sources = [_read_argument(what, variant) for what in options["what"]]
        try:
            if options["summary"]:
                with _progress(_verdicts(sources), sources) as verdicts:
                    summary = _summary(verdicts)
                self.stdout.write(summary)
            else:
                self._write_solutions(sources, options)
            self.stdout.flush()
        except BrokenPipeError:
            # The reader has had enough. Python's last flush must not complain either.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            raise SystemExit(_INTERRUPTED) from None

    def _write_solutions(self, sources: Sources, options: dict[str, Any]) -> None:
        search: Callable[[Position], Solution] = solve
        if options["prove"]:
            search = _prove_with_progress
        elif options["thorough"] or options["shortest"]:
            search = solve_thoroughly if options["thorough"] else solve_shortest
        describe = _as_json if options["json"] else _as_text
        with _progress(_problems(sources), sources) as problems:
            for problem in problems:
                text = describe(problem, search(problem.position))
                with problems.external_write_mode():
                    self.stdout.write(text)


def _read_argument(what: str, variant: Variant | None) -> Deals | Problem:
    """Returns the deals or the file's position that one argument names."""
    match = _DEALS.fullmatch(what)
    if not match:
        game = read_file(
            what, None, variant, missing="Not a deal number, a range or an existing file."
        )
        return Problem(file_title(what), game.deal, game.end)
    first, last = int(match[1]), int(match[2] or match[1])
    if not all(FIRST_DEAL <= number <= LAST_DEAL for number in (first, last)):
        raise CommandError(f"{what}: Deal numbers run from {FIRST_DEAL} to {LAST_DEAL:,}.")
    if first > last:
        raise CommandError(f"{what}: A range goes from low to high, as in {last}-{first}.")
    return Deals(range(first, last + 1), variant or STANDARD)


def _problems(sources: Sources) -> Iterator[Problem]:
    for source in sources:
        if isinstance(source, Deals):
            for deal in source.numbers:
                yield Problem(f"Deal {deal}", deal, numbered_deal(deal, source.variant))
        else:
            yield source


def _verdicts(sources: Sources) -> Iterator[tuple[int | None, Verdict]]:
    for source in sources:
        if isinstance(source, Deals):
            yield from zip(source.numbers, decide_deals(*source), strict=True)
        else:
            yield source.deal, decide(source.position)


def _progress(items: Iterable[Item], sources: Sources) -> "tqdm[Item]":
    """Wraps `items` in a progress bar, which shows only on a terminal and for several deals."""
    total = sum(len(source.numbers) if isinstance(source, Deals) else 1 for source in sources)
    return tqdm(items, total=total, unit=" deals", disable=total == 1 or not sys.stderr.isatty())


def _prove_with_progress(position: Position) -> Proof:
    """Proves a position. On a terminal, a bar shows the bounds and how much budget is spent."""
    with tqdm(
        total=QUICK_PROOF.positions + LONG_PROOF.positions,
        bar_format="{desc} |{bar}| {n_fmt} of at most {total_fmt} positions, {elapsed}",
        unit_scale=True,
        leave=False,
        disable=not sys.stderr.isatty(),
    ) as bar:

        def report(proof: Proof, positions: int) -> None:
            most = f", at most {len(proof.line)}" if proof.line else ""
            bar.set_description_str(f"At least {proof.at_least} moves{most}", refresh=False)
            bar.update(positions)

        return prove(position, report)


def _summary(verdicts: Iterable[tuple[int | None, Verdict]]) -> str:
    """Returns JSON with the count of winnable deals, and the numbers of the others."""
    summary: dict[Verdict, Any] = {Verdict.WINNABLE: 0, Verdict.LOST: [], Verdict.UNKNOWN: []}
    for deal, verdict in verdicts:
        if verdict is Verdict.WINNABLE:
            summary[verdict] += 1
        else:
            summary[verdict].append(deal)
    return json.dumps(summary)


def _as_json(problem: Problem, solution: Solution) -> str:
    line = None if solution.line is None else format_line(solution.line)
    fields = {"deal": problem.deal, "verdict": solution.verdict, "line": line}
    if isinstance(solution, Proof):
        fields |= {"at_least": solution.at_least, "proved": solution.is_proved}
    return json.dumps(fields)


def _as_text(problem: Problem, solution: Solution) -> str:
    title = problem.position.variant.label(problem.title)
    heading, line = f"{title}: {solution.verdict}", solution.line
    remark = ""
    if isinstance(solution, Proof) and solution.at_least is not None:
        bound = f"; no win is shorter than {solution.at_least} moves"
        remark = ", proved shortest" if solution.is_proved else bound
    if line is None:
        return heading + remark
    starts = range(0, len(line), _MOVES_PER_ROW)
    rows = (format_line(line[start : start + _MOVES_PER_ROW]) for start in starts)
    return "\n".join([f"{heading} in {len(line)} move{pluralize(len(line))}{remark}", *rows])
