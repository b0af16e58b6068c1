import re

import pytest
from playwright.sync_api import expect

from accounts.preferences import Preferences
from tests.browser.actions import press
from tests.browser.table_driver import Table, setting
from tests.factories import make_user
from tests.servers import wait_until


def style_of(page, selector, name):
    return page.locator(selector).evaluate("(it, name) => getComputedStyle(it)[name]", name)


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_preference_outlasts_the_page(page, sign_in, signed_in):
    if signed_in:
        sign_in(page, "marian")
    table = Table.deal(page, 1)
    if signed_in:
        with page.expect_response("**/me/preferences"):
            table.set_preference("Left-handed layout", on=True)
    else:
        table.set_preference("Left-handed layout", on=True)

    table = Table.deal(page, 2)

    table.position()
    assert table.point_on("S") < table.point_on("a")


@pytest.mark.parametrize("signed_in", [False, True])
def test_large_print_is_offered_after_the_lessons_and_holds(page, sign_in, signed_in):
    if signed_in:
        sign_in(page, "ada")
    table = Table.deal(page, 1)
    if not signed_in:
        expect(table.button("Teach me")).to_be_visible()
        expect(table.button("Large print")).to_be_hidden()
        table = Table.deal(page, 1)  # it was not seen, so it is still to come

    def sizes():
        parts = page.locator("[data-card='JD'] .index-rank"), table.button("Undo")
        return [part.bounding_box()["height"] for part in parts]

    usual = sizes()
    press(page, "Large print")
    expect(table.button("Large print")).to_be_hidden()
    if signed_in:
        wait_until(lambda: make_user("ada").preferences.large_print)
        page.evaluate("localStorage.clear()")
    page.reload()
    Table(page)
    assert all(large > small * 1.15 for large, small in zip(sizes(), usual, strict=True))
    expect(page.locator("#large-print-offer")).to_have_count(0)


def test_large_print_is_offered_until_it_is_answered(page, sign_in):
    sign_in(page, "ada")
    expect(Table.deal(page, 1).button("Large print")).to_be_visible()
    page.reload()
    Table(page).button("No thanks").click()
    expect(Table.deal(page, 2).button("Large print")).to_be_hidden()


@pytest.mark.parametrize("signed_in", [False, True])
def test_two_tabs_keep_each_others_changes(page, sign_in, signed_in):
    if signed_in:
        sign_in(page, "ada")
    first, second = Table.deal(page, 1), Table.deal(page.context.new_page(), 2)

    first.set_preference("Four-colour deck", on=True)
    second.set_preference("Hide the clock", on=True)

    expect(page.locator("#clock")).to_be_hidden()
    if signed_in:
        wait_until(lambda: len(make_user("ada").chosen_preferences) == 2)
    page.reload()
    expect(Table(page).board).to_have_class(re.compile("four-colour"))
    expect(page.locator("#clock")).to_be_hidden()


def test_the_account_page_has_every_one_and_the_table_follows_them(page, sign_in):
    sign_in(page, "ada")
    table = Table.deal(page, 1, animated=True)
    felt = style_of(page, ".felt", "backgroundImage")
    press(page, "Pause")
    back = style_of(page, "[data-card='6S']", "background")
    table.wait_until_saved()
    address = page.url

    page.goto("/accounts/")
    shown = page.locator("#preferences").evaluate("""(form) => Object.fromEntries(
      [...form.elements].filter(({ name }) => name).map(({ name, type, checked }) =>
        [name, type === "checkbox" ? checked : form.elements[name].value]))""")
    elsewhere = {"language", "time_zone", "remind_at", "offer_notifications", "notify_by_mail"}
    elsewhere |= {"notify_challenges", "notify_events"}
    elsewhere |= {"variant", "relaxed_daily"}  # these are chosen with a game
    elsewhere |= {"own_letters"}  # English has no others
    assert shown == Preferences().model_dump(exclude=elsewhere)
    for label in ("Mark the next", "at the bottom", "Hide the scores", "Wine felt", "Blue backs"):
        setting(page, label).check()
    setting(page, "Animation").select_option("slow")
    wait_until(lambda: len(make_user("ada").chosen_preferences) == 6)
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    page.goto(address)
    table = Table(page)
    assert style_of(page, ".felt", "backgroundImage") != felt
    assert style_of(page, "[data-card='6S']", "background") != back
    assert style_of(page, "[data-card='6S']", "transitionDuration") == "0.36s"
    page.keyboard.press("p")
    expect(table.moves).to_be_hidden()
    marked = page.locator(".card").evaluate_all("""(cards) => cards
      .filter((it) => getComputedStyle(it).backgroundImage !== "none")
      .map((it) => it.dataset.card)""")
    assert marked == ["AC", "AD", "AH", "AS"]
    table.drag("1a")
    assert table.position().cells[0]
    assert table.point_on("a")[1] > table.point_on("6D")[1]


def test_the_third_autoplay_sends_every_card_that_fits_and_one_undo_takes_it_back(page):
    table = Table.deal(page, 17)
    table.type("1a")
    assert table.position().foundations == (0, 2, 0, 0)
    page.keyboard.press("Control+z")
    before = table.position()

    table.set_preference("And every other card that fits", on=True)
    table.type("1a")

    assert table.position() == table.stored_position()
    assert table.position().foundations == (0, 4, 0, 0)
    page.keyboard.press("Control+z")
    assert table.position() == table.stored_position() == before
