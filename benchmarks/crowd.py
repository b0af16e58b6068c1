"""How a bystander fares beside each trouble: `python -m benchmarks.crowd [--hosted] [PART...]`.

Rate limits are on, and each part has a new site: one process, or with `--hosted` one for each role
behind nginx. The baseline is the same bystander, just before.
"""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from benchmarks import stage
from benchmarks.bots import make_games, percentile_ms
from benchmarks.bystander import Bystander, Note
from benchmarks.troubles import crowds, heavy
from benchmarks.troubles.parts import Trouble
from core import limits
from tests.accounts.provider import provider_settings
from tests.nginx import Roles
from tests.servers import Site

QUIET_SECONDS = 8
PARTS = {part.__name__: part for part in (*crowds.ALL, *heavy.ALL)}


async def measure(site: Site, set_up: Callable[[Site], Awaitable[Trouble]]) -> str:
    trouble = await set_up(site)
    bystander = Bystander(site.url, *(await asyncio.to_thread(make_games, [1, 1]))[1])
    await asyncio.sleep(QUIET_SECONDS)
    began, outcome, ended = time.monotonic(), await trouble(), time.monotonic()
    return f"{outcome}; {ended - began:.1f} s\n  {report(bystander.stop(), began, ended)}"


def report(notes: list[Note], began: float, ended: float) -> str:
    during = {note for note in notes if note.began < ended and note.began + note.seconds > began}
    quiet = [
        note.seconds for note in notes if note.what == "move" and note.began + note.seconds < began
    ]
    busy = [note.seconds for note in during if note.what == "move"]
    figures = []
    for percent in (50, 99):
        alone, beside = percentile_ms(quiet, percent), percentile_ms(busy, percent)
        figures.append(f"p{percent} {alone:.1f} -> {beside:.1f} ms ({beside / alone:.1f}x)")
    for what in ("page", "hint"):
        slowest = max(note.seconds for note in notes if note.what == what)
        figures.append(f"slowest {what} {slowest:.2f} s")
    failures = Counter(f"{note.what}: {note.failure}" for note in notes if note.failure)
    return f"{len(busy)} moves, {', '.join(figures)}; failures: {dict(failures) or 'none'}"


def main() -> None:
    options = stage.chosen_parts(__doc__, PARTS)
    # It never accepts, so a client connects and then hears nothing.
    with stage.storage(hosted=options.hosted), socket.create_server(("127.0.0.1", 0)) as silent:
        from django.core.management import call_command

        from tests.factories import make_daily

        call_command("migrate", verbosity=0)
        make_daily()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        services = {"EMAIL_URL": f"smtp://{address}", **provider_settings(f"http://{address}")}
        for name in options.parts:
            if options.hosted:  # or one part would use up the next one's allowances
                limits.shared_limiter().storage.reset()
            kind = Roles if options.hosted else Site
            with kind(FREECELL_RATE_LIMITS="on", **services) as site:
                time.sleep(2)  # while a new site stocks up on winnable deals
                print(f"{name}: {asyncio.run(measure(site, PARTS[name]))}", flush=True)


if __name__ == "__main__":
    main()
