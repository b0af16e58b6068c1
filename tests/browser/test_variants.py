import re

import pytest
from playwright.sync_api import expect

from games.solver.solving import difficulty_of
from tests.browser.actions import press, type_moves, wait_for_the_worker
from tests.browser.table_driver import Table
from tests.factories import make_room, make_user
from tests.reference import variant_win
from tests.servers import wait_until

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def win(table, line, make, finish):
    table.play_until_finishable(line, make)
    shown = table.position()
    assert shown == table.stored_position()
    if not shown.is_won:
        finish()


@pytest.mark.slow
def test_ten_columns_are_won_by_touch_on_a_phone(new_page):
    deal, line = variant_win("10x1")
    table = Table.deal(new_page(**PHONE), deal, variant="10x1")
    boxes = [card.bounding_box() for card in table.board.locator(".card").all()]
    assert all(box["width"] >= 33 and 0 <= box["x"] <= 360 - box["width"] for box in boxes)
    win(table, line, table.tap, table.button("Auto-finish").tap)
    expect(table.dialog("You won")).to_contain_text("Your first win in 10x1")


@pytest.mark.slow
def test_two_cells_are_won_by_keyboard(page):
    deal, line = variant_win("8x2")
    table = Table.deal(page, deal, variant="8x2")
    type_moves(page, ["1c"])
    expect(table.notice).to_contain_text("There is no free cell c")
    page.keyboard.press("Escape")
    win(table, line, table.type, lambda: page.keyboard.press("f"))
    expect(table.dialog("You won")).to_be_visible()


@pytest.mark.slow
def test_f_is_the_sixth_cell_until_auto_finish_is_ready(page):
    deal, line = variant_win("10x7")
    table = Table.deal(page, deal, variant="10x7")
    table.type("0f")
    expect(page.get_by_role("button", name=re.compile("Free cell f: (?!empty)"))).to_be_attached()
    table.type("fg")
    expect(page.get_by_role("button", name=re.compile("Column 10: "))).to_be_attached()
    type_moves(page, ["10"])
    expect(table.notice).to_contain_text("Column 10: ")
    assert table.stored_position().cells[6]

    table = Table.deal(page, deal, variant="10x7")
    table.turn_autoplay_off()
    type_moves(page, [move.replace("0", "10") for move in line[:-2]])
    page.keyboard.press("Escape")
    page.keyboard.press("f")
    expect(table.dialog("You won")).to_be_visible()


def choose(page, words):
    page.locator(".variant-choice summary:visible").click()
    page.locator(".variant-choice div:visible").get_by_text(words).click()


@pytest.mark.slow
def test_the_choice_is_remembered_by_a_guests_browser_and_by_an_account(new_page, sign_in):
    (page := new_page(**PHONE)).goto("/")
    choose(page, "one deal in five cannot be won")
    press(page, "Any deal")
    assert Table(page).stored_state()["variant"] == "8x2"
    page.goto("/help/")
    press(page, "Play now")
    assert Table(page).stored_state()["variant"] == "8x2"

    sign_in(page, "ada")
    page.goto("/deals/1/")
    choose(page, "7 columns:")
    expect(page.get_by_role("heading", name="Deal 1 (7x4)")).to_be_visible()
    assert make_user("ada").preferences.variant == "8x4"  # looking is not choosing
    press(page, "Play this deal")
    assert len(Table(page).position().columns) == 7
    wait_until(lambda: make_user("ada").preferences.variant == "7x4")
    sign_in(other := new_page(), "ada")
    Table.deal(other, 1).open_menu("New game")
    expect(other.locator("summary:visible")).to_contain_text("7 columns")
    with other.expect_navigation():
        press(other, "Any deal")
    assert Table(other).stored_state()["variant"] == "7x4"


def test_the_host_changes_a_rooms_variant_and_the_others_see_it(new_page, sign_in):
    host, rival = new_page(), new_page()
    room = make_room(sign_in(host, "ada"), sign_in(rival, "ben"), make_user("cy"))
    for page in (host, rival):
        page.goto(room.get_absolute_url())
    expect(rival.locator(".variant-choice")).to_be_hidden()
    choose(host, "10 columns")
    expect(rival.locator("#room-terms")).to_contain_text("10 columns, 1 free cell")
    press(host, "Leave")
    expect(rival.locator(".variant-choice summary")).to_contain_text("10 columns")
    rival.locator(".variant-choice summary").click()
    host.goto(room.get_absolute_url())
    press(host, "Take a seat")
    expect(rival.locator("#seats")).to_contain_text("ada")
    expect(rival.locator(".variant-choice")).to_have_attribute("open", "")


@pytest.mark.slow
def test_the_chosen_variant_is_dealt_with_no_signal_and_sent_later(page, outage):
    page.goto("/")
    wait_for_the_worker(page)
    choose(page, "6 columns:")
    with outage():
        press(page, "Easy")
        table = Table(page, offline=True)
        assert difficulty_of(table.position()) == "easy"
        table.type("6a")
    table.wait_until_saved()
    assert table.stored_state()["variant"] == "6x4"
    assert table.stored_position() == table.position()
