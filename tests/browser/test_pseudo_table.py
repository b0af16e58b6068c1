"""The table in other languages: its words, its cards' letters, and an input method."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.templatetags import card_diagrams
from tests.browser.actions import type_moves, wait_for_the_worker
from tests.browser.pseudo import PSEUDO_PHONE, pseudo_faults
from tests.browser.table_driver import Table
from tests.factories import casual
from tests.reference import solution


def act(page, *actions):
    for action in actions:
        page.locator(f"[data-action={action}]:visible").last.click()


@pytest.mark.slow
def test_the_table_is_marked_and_fits(new_page, sign_in):
    page, faults = new_page(**PSEUDO_PHONE, reduced_motion="reduce"), []
    ben = casual(sign_in(new_page(), "ben")).game

    def look(path=None):
        faults.extend(pseudo_faults(page, path, names=["ada", "ben"]))

    sign_in(page, "ada", chosen_preferences={"autoplay": False})
    table = Table.deal(page, 1)
    look()
    type_moves(page, [solution(1)[0], "where is the 7 of hearts"])
    look()
    table.wait_until_saved()
    for actions in (["new"], ["settings"], ["keys"], ["give-up"], []):
        act(page, "menu", *actions)
        look()
        page.keyboard.press("Escape")
    act(page, "hint")
    look()
    act(page, "hint-legal")
    look()
    game = table.game_id
    look("/games/")
    page.goto(f"/games/{game}/")
    Table(page)
    type_moves(page, solution(1)[1:])
    page.locator("#result-more summary").first.click()
    expect(page.locator("#result-time-rank")).to_be_visible()
    look()
    look(f"/games/{game}/challenge/")
    page.locator("[name=ghost]").click()
    Table(page)
    look()
    look(f"/games/{ben.pk}/watch/")
    page.goto("/offline/")
    expect(page.locator("#lobby")).to_be_visible()
    look()
    assert faults == []


def test_with_no_signal_the_language_stays_and_the_stand_in_follows_a_change(page, outage):
    def pick(language):
        page.locator(".language-picker summary").click()
        page.locator(f".language-picker [value={language}]").click()

    table = Table.deal(page, 617)
    table.type("1a")
    table.wait_until_saved()
    game = page.url
    wait_for_the_worker(page)
    other = page.context.new_page()
    other.goto("/help/")
    with outage():
        act(page, "menu", "settings")
        pick("de")
        expect(table.notice).to_have_text("Changing the language needs a connection.")
        other.locator(".language-picker summary").click()
        other.locator(".language-picker [value=de]").click()
        expect(other.locator("#lobby-heading")).to_have_text("No connection")
    other.close()

    page.goto(f"{game}?language=el-xa")
    Table(page)
    title = page.locator("h1 .game-title").text_content()
    assert "Deal" not in title
    page.evaluate("""new Promise((resolve) => {
      navigator.serviceWorker.oncontrollerchange = () => resolve();
      window.wantTheWorker();
    })""")
    page.goto(game)  # which stores its title in English again
    Table(page).wait_until_kept()
    with outage():
        page.goto("/")
        expect(page.locator("html")).to_have_attribute("lang", "el-xa")
        expect(page.locator("#kept-games")).to_contain_text(title)


def test_the_table_is_played_with_an_input_method_on(page):
    table = Table.deal(page, 1)
    devtools = page.context.new_cdp_session(page)

    def press_taken(code):
        press = {"type": "rawKeyDown", "key": "Process", "code": code, "windowsVirtualKeyCode": 229}
        devtools.send("Input.dispatchKeyEvent", press)

    for code in ("Digit1", "KeyA", "Slash"):
        press_taken(code)
    expect(table.moves).to_have_text("1")

    move = "\uff12\uff42"  # 2b, in full width
    devtools.send("Input.imeSetComposition", {"text": move, "selectionStart": 2, "selectionEnd": 2})
    for code in ("Escape", "Enter"):
        press_taken(code)
    page.keyboard.insert_text(move)
    expect(page.locator("#typed")).to_have_value(move)
    page.keyboard.press("Enter")
    expect(table.moves).to_have_text("2")

    table.open_menu("New game")
    page.locator("#deal").fill("\uff16\uff11\uff17")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Deal 617")


def test_the_cards_have_their_own_letters_only_by_preference(new_page, sign_in, monkeypatch):
    monkeypatch.setattr(card_diagrams, "pgettext", lambda context, message: "A B D K")
    deck = render_to_string("games/table/deck.html")
    for name, is_on, letter in [("ada", True, "#letter-B"), ("ben", False, "#letter-J")]:
        page = new_page()
        sign_in(page, name, chosen_preferences={"own_letters": is_on})
        page.goto("/deals/1/")
        page.locator("svg:has(#rank-J)").evaluate("(old, deck) => (old.outerHTML = deck)", deck)
        shown = page.locator("#rank-J use").evaluate_all(
            """(all) => all.filter((use) => getComputedStyle(use).display !== "none")
              .map((use) => use.href.baseVal)"""
        )
        assert shown == [letter]
