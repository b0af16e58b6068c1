"""One costly thing, or a careless client."""

import asyncio
import datetime as dt
import itertools
import json
import time
from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks import stage
from benchmarks.bots import Bot, make_games, open_socket
from benchmarks.troubles.parts import Trouble, names, statuses_of
from benchmarks.web import Browser, address_of
from tests.reference import solution
from tests.servers import Site, wait_until

CULPRIT = "127.0.0.2"
HARD_DEAL = 6_825_625_742
LONGEST = ["1a", *itertools.islice(itertools.cycle(["ab", "ba"]), 19_999)]


async def deal_pages(site: Site) -> Trouble:
    """One address asks for the solutions of 60 new deals."""

    async def trouble() -> str:
        pages = (
            Browser(site.url, "", CULPRIT).get(f"/deals/{5000 + offset}/solution/")
            for offset in range(60)
        )
        return f"statuses {statuses_of(await asyncio.gather(*pages))}"

    return trouble


async def resets(site: Site) -> Trouble:
    """14 password resets, while the mail server says nothing."""
    from accounts.mail import addresses
    from tests.factories import make_user

    def confirmed() -> str:
        addresses.replace(user := make_user(next(names)), email := f"{user}@example.org")
        return email

    emails = [await asyncio.to_thread(confirmed) for _ in range(14)]

    async def trouble() -> str:
        path, browser = "/accounts/password/reset/", Browser(site.url, "", CULPRIT)
        replies = await asyncio.gather(*(browser.post(path, email=email) for email in emails))
        await asyncio.sleep(5)  # while the first mail hangs
        return f"statuses {statuses_of(replies)}"

    return trouble


async def provider(site: Site) -> Trouble:
    """40 sign-ins through a provider that says nothing."""

    async def trouble() -> str:
        browser = Browser(site.url, "", CULPRIT)
        tries = (browser.post("/accounts/oidc/provider/login/") for _ in range(40))
        return f"statuses {statuses_of(await asyncio.gather(*tries))}"

    return trouble


async def sign_ups(site: Site) -> Trouble:
    """25 people sign up at once."""

    async def trouble() -> str:
        forms = (
            Browser(site.url, "", address_of(index)).post(
                "/accounts/signup/", username=next(names), password1="a long enough phrase"
            )
            for index in range(25)
        )
        return f"statuses {statuses_of(await asyncio.gather(*forms))}"

    return trouble


async def hard_hints(site: Site) -> Trouble:
    """A guest asks for 11 hints on a very hard deal, and leaves."""
    guest = Browser(site.url, "", CULPRIT)
    game = (await guest.post("/api/v1/games", deal=HARD_DEAL)).json()

    async def trouble() -> str:
        path = f"/ws/v1/games/{game['id']}/"
        async with await open_socket(site.url, path, guest.key, CULPRIT) as socket:
            for seq in range(1, 12):
                await socket.send(json.dumps({"type": "hint", "seq": seq}))
            await asyncio.sleep(0.5)
        await asyncio.sleep(8)
        return "the guest has left"

    return trouble


async def resends(site: Site) -> Trouble:
    """One socket resends an accepted command 20,000 times, without waiting."""
    bot = await Bot.join(site.url, *(await asyncio.to_thread(make_games, [1]))[0])
    await bot.ask()
    again = json.dumps({"type": "move", "move": solution(1)[0], "seq": 1})

    async def send() -> None:
        with suppress(ConnectionClosed):
            for _ in range(20_000):
                await bot.socket.send(again)

    async def trouble() -> str:
        sending, answers = asyncio.create_task(send()), 0
        with suppress(ConnectionClosed):
            while answers < 20_000:
                await bot.socket.recv()
                answers += 1
        await sending
        return f"{answers} answers, then close code {bot.socket.close_code}"

    return trouble


async def sockets(site: Site) -> Trouble:
    """One address opens 900 sockets."""

    async def trouble() -> str:
        opened, refused = [], 0
        for _ in range(900):
            try:
                opened.append(await open_socket(site.url, "/ws/v1/boards/1/", "", CULPRIT))
            except InvalidStatus:
                refused += 1
        await asyncio.gather(*(socket.close() for socket in opened))
        return f"{len(opened)} accepted, {refused} refused"

    return trouble


async def long_reads(site: Site) -> Trouble:
    """A visitor reads a game of 20,000 commands, 40 times, four at a time."""
    from tests.factories import casual, make_user, shuffle_until

    play = await asyncio.to_thread(lambda: shuffle_until(casual(make_user(next(names))), 20_000))
    game, visitor = play.game.pk, Browser(site.url, "", CULPRIT)
    paths = [f"/api/v1/games/{game}{suffix}" for suffix in ("", "/history", "/export")]
    paths.append(f"/games/{game}/replay/")

    async def trouble() -> str:
        rounds = [await asyncio.gather(*map(visitor.get, paths)) for _ in range(10)]
        return f"statuses {statuses_of(itertools.chain(*rounds))}"

    return trouble


async def long_imports(site: Site) -> Trouble:
    """Ten imports of 20,000 moves at once."""

    async def trouble() -> str:
        text = "#1\n" + " ".join(LONGEST)
        posts = (Browser(site.url, "", CULPRIT).post("/api/v1/games", text=text) for _ in range(10))
        return f"statuses {statuses_of(await asyncio.gather(*posts))}"

    return trouble


async def download(site: Site) -> Trouble:
    """A player of 3,000 won games downloads their data."""
    from games.models import Game, PackedLog, Result
    from tests import factories as make

    def fill() -> str:
        game = make.win(make.casual(user := make.make_user(next(names)))).game
        wait_until(lambda: PackedLog.objects.filter(game=game).exists())
        rows = [model.objects.get(pk=game.pk) for model in (Game, Result, PackedLog)]
        with transaction.atomic():
            for number, row in itertools.product(range(2999), rows):
                row.pk = f"copy{number:08}"
                row.save(force_insert=True)
        return str(make.session_key(user))

    player = Browser(site.url, await asyncio.to_thread(fill), CULPRIT)

    async def trouble() -> str:
        before, reply = stage.cpu_seconds(site.web), await player.post("/accounts/data/")
        cpu = stage.cpu_seconds(site.web) - before
        return f"status {reply.status}, {len(reply.body):,} bytes, {cpu:.1f} s of CPU"

    return trouble


async def clean_up(site: Site) -> Trouble:
    """Guests' unplayed games are removed: 2,000, and then 20,000, among as many that stay."""
    from games.models import Game, Layout
    from games.play import cleaning

    def cpu_for(count: int) -> float:
        layout, old = Layout.objects.numbered(1), timezone.now() - dt.timedelta(days=3)
        same = {"layout": layout, "started_at": old, "started_signed_in": False, "kind": "casual"}
        for _ in range(count // 50):
            Game.objects.bulk_create(
                Game(guest_id="g", has_move=index % 2, **same) for index in range(100)
            )
            time.sleep(0.02)
        began = time.thread_time()
        cleaning.clean_up()
        return time.thread_time() - began

    async def trouble() -> str:
        few, many = [await asyncio.to_thread(cpu_for, count) for count in (2000, 20_000)]
        return f"{few:.2f} and {many:.2f} s of CPU ({many / few:.1f}x)"

    return trouble


ALL = [
    deal_pages,
    resets,
    provider,
    sign_ups,
    hard_hints,
    resends,
    sockets,
    long_reads,
    long_imports,
    download,
    clean_up,
]
