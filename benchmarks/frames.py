"""The table's frame times at 4x CPU throttling: `python -m benchmarks.frames`.

The baseline is the same page standing still, in the same run.
"""

import tempfile
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean, quantiles

from playwright.sync_api import Page, Request, sync_playwright

from games.engine.autoplay import finishing_line
from games.engine.deals import numbered_deal
from games.engine.moves import parse_move
from games.engine.rules import play
from tests.reference import solution
from tests.servers import Site, find_program

DEAL = 1
THROTTLING = 4
WINDOWS = {"phone": (360, 640), "desktop": (1280, 800)}

_RECORD = """() => {
  const stamps = (window.stamps = []);
  const note = (time) => window.stamps && stamps.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""
_IMPORT = """async (text) => {
  const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1] };
  const body = JSON.stringify({ text, dialect: "explicit" });
  return (await (await fetch("/api/v1/games", { method: "POST", headers, body })).json()).id;
}"""


def moves_until_finishable() -> list[str]:
    position, made = numbered_deal(DEAL), []
    for move in solution(DEAL):
        if finishing_line(position):
            break
        position = play(position, parse_move(move))
        made.append(move)
    return made


def new_game(page: Page, moves: list[str]) -> str:
    page.goto("/api/v1/me")  # which sets the CSRF cookie, and loads nothing that the table needs
    return str(page.evaluate(_IMPORT, " ".join([f"#{DEAL}", *moves])))


def open_table(page: Page, moves: list[str]) -> None:
    page.goto(f"/games/{new_game(page, moves)}/")
    page.wait_for_selector("body[data-link=online]", state="attached")
    page.wait_for_timeout(1500)


def first_visit(page: Page) -> str:
    """Measures the bytes that a first visit to the table downloads."""
    game_id = new_game(page, [])
    requests: list[Request] = []
    page.context.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/games/{game_id}/", wait_until="networkidle")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    return f"first visit: {total / 1000:.0f} KB, with the service worker's"


def frame_times(page: Page, act: Callable[[Page], None]) -> list[float]:
    """Returns the milliseconds between frames while `act` runs on a throttled CPU."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLING})
    page.evaluate(_RECORD)
    act(page)
    stamps = page.evaluate("() => [window.stamps, (window.stamps = null)][0]")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return [later - earlier for earlier, later in pairwise(stamps)]


def stand_still(page: Page) -> None:
    page.wait_for_timeout(2000)


def drag(page: Page) -> None:
    width, height = page.evaluate("[innerWidth, innerHeight]")
    page.locator("[data-card='6S']").hover()
    page.mouse.down()
    for across, down in [(0.9, 0.3), (0.1, 0.6), (0.8, 0.7)]:
        page.mouse.move(width * across, height * down, steps=40)
    page.mouse.up()


def auto_finish(page: Page) -> None:
    """Finishes the game, and waits through the celebration until the result opens."""
    page.keyboard.press("f")
    page.evaluate("""() => new Promise((done) => new MutationObserver(done).observe(
      document.getElementById("result-dialog"), { attributes: true }))""")


def main() -> None:
    scenes = [(stand_still, []), (drag, []), (auto_finish, moves_until_finishable())]
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(FREECELL_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="", FREECELL_URL="") as site,
        sync_playwright() as playwright,
    ):
        chromium = find_program("chromium", "chromium-browser", "google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        print(first_visit(browser.new_page(base_url=site.url)))
        for name, (width, height) in WINDOWS.items():
            page = browser.new_page(base_url=site.url, viewport={"width": width, "height": height})
            baseline = 0.0
            for act, moves in scenes:
                open_table(page, moves)
                times = frame_times(page, act)
                mean = fmean(times)
                baseline = baseline or mean
                print(
                    f"{name} {act.__name__}: {1000 / mean:.0f} frames a second, "
                    f"p95 {quantiles(times, n=20)[-1]:.1f} ms, {mean / baseline:.2f}x still"
                )


if __name__ == "__main__":
    main()
