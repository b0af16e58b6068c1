import json
import re

import pytest
from playwright.sync_api import expect

from games.engine.autoplay import finishing_line
from games.engine.moves import parse_move
from games.engine.rules import moving_cards, play
from tests.browser.actions import Line, press
from tests.browser.table_driver import Table
from tests.reference import lost_game

# The first search of a test run may have to compile the solver.
SOLVER_TIMEOUT_MS = 90_000


def is_assisted(table):
    return table.stored_state()["assisted"]


def test_a_hint_shows_the_winning_move_and_then_the_others(page):
    table = Table.deal(page, 1)

    page.keyboard.press("h")
    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)
    expect(table.notice).to_contain_text(". It ")
    assert table.board.locator(".hinted").count() >= 2
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Legal move 2 of")
    press(page, "Winning move")
    expect(table.notice).to_contain_text("Winning move: ")

    table.drag("1a")
    expect(table.board.locator(".hinted")).to_have_count(0)
    assert is_assisted(table)
    expect(page.get_by_text("Assisted", exact=True)).to_be_visible()


def test_a_lost_position_offers_the_way_back_however_often_it_is_asked(page):
    deal, line = lost_game()
    table = Table.deal(page, deal)
    table.turn_autoplay_off()
    for move in line:
        table.type(move)

    page.keyboard.press("h")
    expect(table.notice).to_contain_text("cannot be won", timeout=SOLVER_TIMEOUT_MS)
    page.keyboard.press("h")
    expect(table.notice).to_contain_text("cannot be won")
    table.notice.get_by_role("button", name="Undo").click()
    page.keyboard.press("h")

    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)


def next_hint(page, table, heard):
    heard.clear()
    page.keyboard.press("h")
    expect(table.notice).to_contain_text(re.compile("Winning|cannot"), timeout=SOLVER_TIMEOUT_MS)
    hint = next(json.loads(frame) for frame in heard if '"hint"' in frame)
    assert hint["verdict"] == "winnable"
    return hint["moves"][0]


def listen(page):
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    return heard


@pytest.mark.slow
def test_hints_win_when_every_card_that_fits_is_sent_home(page, sign_in):
    sign_in(page, "ada", chosen_preferences={"autoplay_all": True, "ask_before_hint": False})
    heard = listen(page)
    table = Table.deal(page, 617)
    while finishing_line(table.position()) is None:
        table.drag(next_hint(page, table, heard))


@pytest.mark.parametrize("one_tap", [True, False])
def test_a_tap_or_double_tap_on_the_hinted_card_makes_the_winning_move(page, sign_in, one_tap):
    preferences = {"one_tap": one_tap, "autoplay": False, "ask_before_hint": False}
    sign_in(page, "ada", chosen_preferences=preferences)
    heard = listen(page)
    table = Table.deal(page, 27)  # its first hint parks a card that also fits on a column
    for _ in range(3):
        position, move = table.position(), parse_move(next_hint(page, table, heard))
        page.wait_for_timeout(460 * one_tap)  # or two taps on one column are a double one
        point = table.point_on(moving_cards(position, move)[0])
        page.mouse.click(*point, click_count=1 if one_tap else 2)
        assert table.position() == play(position, move)


def test_in_a_ranked_daily_only_the_winning_move_costs_the_rank(page, sign_in):
    sign_in(page, "marian")
    page.goto("/daily/")
    page.get_by_role("button", name="Play ranked").click()
    table = Table(page)

    page.keyboard.press("h")
    table.button("Legal moves").click()
    expect(table.notice).to_contain_text("Legal move 1 of")
    assert not is_assisted(table)

    table.notice.get_by_role("button", name="Winning move").click()
    assert not is_assisted(table)
    table.dialog("Which kind of hint?").get_by_role("button", name="Winning move").click()
    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)
    assert is_assisted(table)


def test_a_ranked_casual_game_asks_first_until_told_not_to(page, sign_in):
    sign_in(page, "ada")
    table = Table.deal(page, 617)
    page.keyboard.type("5h")
    expect(table.dialog("Which kind of hint?")).to_contain_text("this game is not ranked")
    assert not is_assisted(table)
    page.get_by_label("Don't ask again").check()
    with page.expect_response("**/me/preferences"):
        press(page, "Winning move")

    table = Table.deal(page, 1)
    page.keyboard.type("1h")  # this may have been meant as a move
    press(page, "Close")
    page.keyboard.press("Escape")
    assert not is_assisted(table)
    press(page, "Hint")
    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)


def test_h_after_a_column_sends_its_card_home_if_it_fits(page):
    table = Table.deal(page, 1)
    table.turn_autoplay_off()
    page.keyboard.type("6a6b6h")
    assert (table.position().cards_home, is_assisted(table)) == (1, False)


def test_a_hint_asked_for_during_a_cut_costs_nothing_and_says_why(page, sign_in):
    sign_in(page, "ada", chosen_preferences={"ask_before_hint": False})
    line = Line(page)
    table = Table.deal(page, 1)

    line.is_deaf = True
    press(page, "Hint")
    line.cut()
    expect(table.notice).to_contain_text("If this one arrived, it still counts. Legal move 1 of")
    table.drag("1a")
    press(page, "Hint")
    expect(table.notice).to_contain_text("Hints need a connection. Legal move 1 of")
    line.mend()

    assert (table.stored_state()["moves"], is_assisted(table)) == (1, False)


def test_the_light_never_shows_an_old_answer_and_is_on_in_a_new_tab(page):
    line = Line(page)
    table = Table.deal(page, 1)
    table.set_preference("Still winnable", on=True)
    light = page.locator("#light")
    expect(light).to_have_text("Still winnable", timeout=SOLVER_TIMEOUT_MS)

    line.is_deaf = True
    table.drag("1a")
    expect(light).to_have_text("Checking…")
    line.cut()
    expect(light).to_have_text("No answer")
    line.mend()

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator("#light")).to_have_text("Still winnable")
