"""Puzzles, as a person meets them."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rules import play_line
from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import (
    Line,
    allow_clipboard,
    clipboard,
    everything_stored,
    press,
    wait_for_the_worker,
)
from tests.browser.table_driver import Table
from tests.modes.puzzles.steps import FINISH, SURVIVE, TWO_WAYS, store, without_the_starter_set


@pytest.fixture
def phone(new_page):
    without_the_starter_set()
    return new_page(viewport=PHONE, has_touch=True, reduced_motion="reduce")


def go_on(page, button):
    with page.expect_navigation():
        press(page, button)
    return Table(page)


def tap(table, *moves):
    for move in moves:
        table.tap(move)


def words(page):
    return page.locator("#tutor-words")


@pytest.mark.slow
def test_a_player_misses_a_finish_sees_the_answer_and_solves_a_survive(phone, sign_in):
    sign_in(phone, "ada")
    store(FINISH), store(SURVIVE)
    phone.clock.install()
    found = faults(phone, "/puzzles/")
    table = go_on(phone, "One at your level")
    expect(words(phone)).to_contain_text("Make Auto-finish possible in 2 moves.")
    expect(phone.locator(".card.at-home")).to_have_count(FINISH.position.cards_home)
    table.tap("15")
    expect(phone.locator("#moves-left")).to_have_text("1 left.")
    phone.keyboard.press("Control+z")
    expect(table.notice).to_contain_text("A puzzle has no undo")
    phone.reload()
    table = Table(phone)
    table.tap("3c")
    expect(phone.locator("#verdict")).to_have_text(
        re.compile(r"Missed\. Your rating: \d+ \(.\d+\)")
    )
    found += faults(phone)

    press(phone, "Answer")
    expect(words(phone)).to_contain_text("5 of spades onto the 6 of hearts in column 5. It frees")
    press(phone, "Pause")
    phone.clock.run_for(10_000)
    expect(phone.locator("#answer-heading")).to_have_text("The answer: step 1 of 2")
    press(phone, "Step")
    expect(phone.locator("#answer-heading")).to_have_text("The answer: step 2 of 2")
    assert table.position() == play_line(FINISH.position, FINISH.solution[:-1])
    found += faults(phone)
    press(phone, "Back")
    assert table.position() == FINISH.position
    press(phone, "Play")
    phone.clock.run_for(10_000)
    expect(phone.locator("#answer-step")).to_contain_text("No way is shorter.")
    assert table.position() == play_line(FINISH.position, FINISH.solution)

    table = go_on(phone, "Try again")
    tap(table, "15", "2h", "2h", "23")
    expect(phone.locator("#verdict")).to_have_text("Solved! This try was unrated.")

    table = go_on(phone, "Next")
    table.tap("4d")
    expect(phone.locator("#verdict")).to_have_text(
        re.compile(r"Solved! Your rating: \d+ \(\+\d+\)")
    )
    expect(phone.locator("#why")).to_contain_text("only one keeps the game winnable")
    assert '"games":[]' in everything_stored(phone)
    assert found + faults(phone, "/puzzles/") == []
    expect(phone.get_by_role("img", name="puzzle by puzzle")).to_be_visible()
    with phone.expect_navigation():  # to the next day's puzzle
        for wait in ("24:00:00", "01:00"):
            phone.clock.fast_forward(wait)


def test_a_guest_follows_a_link_and_finds_a_second_shortest_answer_with_no_signal(phone):
    puzzle, line = store(TWO_WAYS), Line(phone)
    assert faults(phone, puzzle.get_absolute_url()) == []
    cards = phone.get_by_role("img", name="The cards of the puzzle").bounding_box()
    with phone.expect_navigation():
        phone.touchscreen.tap(cards["x"] + 20, cards["y"] + 20)
    table = Table(phone)
    assert table.position() == TWO_WAYS.position
    assert puzzle.solution == "13 15"
    line.cut()
    tap(table, "1c", "18")
    expect(table.link_status).to_contain_text("judged once they arrive")
    line.mend()
    expect(phone.locator("#verdict")).to_have_text("Solved!")
    allow_clipboard(phone)
    press(phone, "Share")
    expect(table.notice).to_have_text("Link copied.")
    assert clipboard(phone).endswith(puzzle.get_absolute_url())


@pytest.mark.slow
def test_a_losing_move_made_in_an_outage_is_kept_over_a_reload_and_then_judged(phone, outage):
    store(SURVIVE)
    phone.goto("/puzzles/")
    table = go_on(phone, "Solve it")
    wait_for_the_worker(phone)
    with outage():
        table.tap("1d")
        table.wait_until_kept()
        expect(phone.locator("#verdict")).to_be_hidden()
        phone.reload()
        expect(phone.locator("#kept-games")).to_contain_text("1 waiting to send. It needs a conn")
        expect(phone.locator("#kept-games a, .card")).to_have_count(0)
    phone.get_by_role("link", name="Back to the site").click()
    expect(phone.locator("#verdict")).to_have_text("Missed.")
    expect(phone.locator("#why")).to_contain_text("no line wins")

    table = go_on(phone, "Try again")
    press(phone, "Give up")
    table.dialog("Give up").get_by_role("button", name="Give up").click()
    expect(phone.locator("#why")).to_have_text("You gave up.")
