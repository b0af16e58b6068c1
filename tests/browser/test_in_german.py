"""A player who reads no English, on a tablet."""

import re

import pytest
from django.utils.translation import gettext, override
from playwright.sync_api import expect

from accounts.models import User
from accounts.relations import follow
from games.models import Daily
from tests.browser.accessibility import faults
from tests.browser.actions import press, wait_for_the_worker
from tests.browser.table_driver import Table
from tests.factories import casual, make_daily
from tests.modes.lessons.steps import DRILLS
from translations.compiling import FOLDER, MARKUP, read, texts

TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True, "is_mobile": True}
# Reports all that each page ever holds to be read or heard, however briefly.
LISTEN = """(() => {
  const seen = new Set();
  const note = (text) => text?.trim() && !seen.has(text) && seen.add(text) && window.met(text);
  const look = () => {
    for (const element of document.querySelectorAll("title, body *")) {
      if (element.closest("script, noscript, style, code, [translate=no]")) continue;
      for (const name of ["alt", "aria-label", "placeholder", "title"]) {
        note(element.getAttribute(name));
      }
      for (const node of element.childNodes) if (node instanceof Text) note(node.data);
    }
  };
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(look).observe(document, { ...changes, attributeFilter: ["aria-label"] });
})()"""


def words_in(lines):
    return {word for line in lines for word in re.findall(r"[^\W\d_]{3,}", line.lower())}


def english_words():
    """The words of the site's English that its German never uses."""
    messages = [message for message in read(FOLDER / "de.po") if message.id]
    english, german = (
        words_in(MARKUP.sub(" ", text) for it in messages for text in texts(getattr(it, side)))
        for side in ("id", "string")
    )
    return english - german


class GermanTable(Table):
    def __init__(self, page):
        super().__init__(page, name=german("Cards"))


def german(message):
    with override("de"):
        translated = gettext(message)
    assert translated != message
    return translated


def go(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=german(name)).first.tap()


@pytest.mark.slow
def test_jurgen_learns_signs_up_wins_the_daily_and_meets_no_english(new_page, ada):
    page, met = new_page(**TABLET, locale="de-DE", reduced_motion="reduce"), set()
    page.context.expose_function("met", met.add)
    page.context.add_init_script(LISTEN)
    daily = make_daily()

    page.goto("/")
    go(page, "Learn to play")
    table, drill = GermanTable(page), next(iter(DRILLS.values()))
    for move in drill.answer.split():
        expect(page.locator("body")).to_have_attribute("data-lesson", "open")
        table.tap(move)
    expect(page.locator("body")).to_have_attribute("data-lesson", "done")

    page.goto("/accounts/signup/")
    page.get_by_label(german("Username")).fill("Jürgen")
    page.get_by_label(german("Password")).fill("vier freie Zellen")
    go(page, "Sign up")
    expect(page.locator(".own-name")).to_contain_text("Jürgen")

    page.goto("/daily/")
    go(page, "Play relaxed")
    table = GermanTable(page)
    table.tap("1h" if table.position().columns[0][-1].rank > 1 else "2h")
    expect(table.notice).to_contain_text(re.compile("^(Der|Die|Das) (Herz|Karo|Pik|Kreuz)"))
    press(page, german("Hint"))
    expect(page.locator(".hinted").first).to_be_attached()
    table.play_until_finishable(Daily.objects.get(pk=daily.pk).solution.split(), table.tap)
    if not table.position().is_won:  # as the safe cards went home by themselves
        press(page, german("Auto-finish"))
    expect(table.dialog(german("You won"))).to_be_visible()
    assert faults(page) == []

    page.goto(f"/analysis/?game={table.game_id}")
    expect(page.locator("#whole-review")).to_be_visible(timeout=60_000)

    follow(ada, User.objects.get(username="Jürgen"))
    page.goto("/inbox/")
    expect(page.get_by_role("link", name="ada folgt dir")).to_be_visible()
    page.locator(".own-name").tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Jürgen")

    english = english_words()
    assert {"moves", "the", "won"} < english
    assert len(met) > 500
    assert [text for text in met if words_in([text]) & english] == []


def test_the_picker_changes_the_page_and_the_table_with_no_signal(page, sign_in, outage):
    game = casual(sign_in(page, "ada")).game
    page.goto("/help/")
    wait_for_the_worker(page)
    # As behind nginx, on an invitation's page.
    page.evaluate("""document.head.insertAdjacentHTML(
        "beforeend", "<meta name=referrer content=strict-origin>")""")
    page.locator(".language-picker summary").click()
    with page.expect_navigation():
        press(page, "Deutsch")
    assert page.url.endswith("/help/")
    expect(page.get_by_role("link", name=german("Inbox"))).to_be_visible()

    page.goto(game.get_absolute_url())
    GermanTable(page)
    page.evaluate("wantTheWorker()")
    page.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.endsWith('=de')")
    with outage():
        page.goto("/daily/")
        expect(page.get_by_role("heading", name=german("No connection"))).to_be_visible()
        expect(page.locator("#kept-games")).to_contain_text("Spiel 1")
