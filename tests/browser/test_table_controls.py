import re

import pytest
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from tests.browser.actions import Line, set_tab_hidden, type_moves
from tests.browser.table_driver import Table


def stored_status(table):
    return table.stored_state()["status"]


def test_pausing_hides_the_cards_until_the_game_is_resumed(page):
    table = Table.deal(page, 1)
    face = page.locator("[data-card='6S'] svg")

    table.button("Pause").click()
    expect(face).to_be_hidden()
    assert stored_status(table) == "paused"

    expect(table.button("Pause")).to_have_count(0)
    page.get_by_role("navigation").get_by_role("button", name="Resume").click()
    expect(face).to_be_visible()
    assert stored_status(table) == "playing"


def test_a_hidden_tab_pauses_and_coming_back_resumes_only_that_pause(page):
    table = Table.deal(page, 1)

    set_tab_hidden(page, True)
    assert stored_status(table) == "paused"
    set_tab_hidden(page, False)
    assert stored_status(table) == "playing"

    table.button("Pause").click()
    set_tab_hidden(page, True)
    set_tab_hidden(page, False)
    assert stored_status(table) == "paused"


def test_giving_up_asks_first_and_then_offers_a_new_game(page):
    table = Table.deal(page, 1)

    table.button("Menu").click()
    table.button("Give up").click()
    assert stored_status(table) == "playing"
    table.dialog("Give up this game?").get_by_role("button", name="Give up").click()
    assert stored_status(table) == "resigned"

    with page.expect_navigation():
        table.dialog("Not this time").locator(".primary:visible", has_text="New game").click()
    assert stored_status(Table(page)) == "playing"


def test_a_deal_is_chosen_by_number(page):
    table = Table.deal(page, 1)

    table.open_menu("New game")
    page.get_by_label("Deal number").fill("11982")
    with page.expect_navigation():
        table.button("Play").click()

    assert Table(page).position() == numbered_deal(11982)


def test_the_max_move_badge_follows_the_free_cells_and_explains_itself(page):
    table = Table.deal(page, 1)
    expect(page.locator("#max-move")).to_have_text("5")

    table.drag("1a")

    expect(page.locator("#max-move")).to_have_text("4")
    table.button("Max move 4").click()
    expect(table.notice).to_have_text(
        "With 3 empty cells and no empty column, you can move 4 cards at a time."
    )
    page.keyboard.type("2bm")
    expect(table.notice).to_contain_text("With 2 empty cells")


def test_a_dead_end_says_so_and_offers_undo(page):
    table = Table.deal(page, 1)
    for move in ("1a", "2b", "3c", "4d"):
        table.type(move)

    expect(table.notice).to_contain_text("No moves left.")
    table.notice.get_by_role("button", name="Undo").click()

    expect(table.notice).to_be_hidden()
    expect(table.undos).to_have_text("1")


def test_asking_a_friend_takes_every_move_to_a_shared_table_or_says_why_not(page):
    line, table = Line(page), Table.deal(page, 1)
    line.cut()
    type_moves(page, ["1a", "2b", "3c", "4d"])
    table.notice.get_by_role("button", name="Ask a friend").click()
    expect(table.notice).to_have_text("Asking a friend needs a connection.")

    line.mend()
    table.wait_until_saved()
    table.open_menu("Ask a friend")
    page.wait_for_url("**/tables/*/")
    expect(Table(page).moves).to_have_text("4")


@pytest.mark.parametrize("minutes", [-10, 10])
def test_the_clock_runs_on_evenly_when_the_devices_is_changed(page, minutes):
    Table.deal(page, 1)
    page.evaluate(f"{{ const {{ now }} = Date; Date.now = () => now() + {minutes} * 60_000; }}")
    clock = page.locator("#clock")
    for _ in range(2):
        expect(clock).not_to_have_text(clock.inner_text())
        assert re.fullmatch("0:[0-9][0-9]", clock.inner_text())
