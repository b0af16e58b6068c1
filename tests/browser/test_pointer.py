from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.dealing.creating import create_game
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.models import Layout
from games.modes import PRACTICE
from tests.browser.table_driver import Table
from tests.factories import as_visitor
from tests.reference import solution
from tests.servers import wait_until

PHONE = {"width": 360, "height": 640}
LONG_RUN = """Foundations: H-9 C-9 D-9 S-9
Freecells: KC KD KH -
: TD QH JS TH
: TS
: TC QS
: JC QC
: JD QD
: JH
: KS
:
"""


def deal_1_after(line):
    return play_line(numbered_deal(1), parse_line(line))


@pytest.mark.slow
def test_a_game_is_won_by_dragging_with_autoplay(page):
    table = Table.deal(page, 617)

    table.play_until_finishable(solution(617), table.drag)
    page.keyboard.press("f")

    expect(table.dialog("You won")).to_contain_text("Only games started while signed in")
    assert table.stored_position().is_won


def test_a_game_is_won_by_taps_on_a_phone(new_page):
    table = Table.deal(new_page(viewport=PHONE, has_touch=True), 1)
    table.turn_autoplay_off()

    table.play_until_finishable(solution(1), table.tap)
    table.button("Auto-finish").tap()

    expect(table.dialog("You won")).to_be_visible()


def test_a_double_click_goes_to_a_free_cell_or_home_if_it_fits(page):
    table = Table.deal(page, 1)
    table.turn_autoplay_off()

    for card in ("3D", "2C", "AC"):
        table.position()
        page.mouse.dblclick(*table.point_on(card))

    assert table.position() == deal_1_after("6a 6b 6h")


@pytest.mark.parametrize("make", [Table.drag, Table.click])
def test_a_refused_move_goes_back_and_says_why(page, make):
    table = Table.deal(page, 1, animated=True)

    make(table, "12")

    expect(table.notice).to_contain_text("The 6 of spades does not fit on the 9 of clubs.")
    assert table.position() == numbered_deal(1)


def test_a_click_that_slips_a_few_pixels_still_picks_the_card_up(page):
    table = Table.deal(page, 1)
    table.position()
    x, y = table.point_on("6S")

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 6, y)
    page.mouse.up()
    page.mouse.click(*table.point_on("c"))

    assert table.position() == deal_1_after("1c")


def test_escape_abandons_a_drag(page):
    table = Table.deal(page, 1)
    table.position()

    page.mouse.move(*table.point_on("6S"))
    page.mouse.down()
    page.mouse.move(*table.point_on("a"))
    page.keyboard.press("Escape")
    page.mouse.up()

    assert table.position() == numbered_deal(1)


def test_one_tap_makes_the_obvious_move(page):
    table = Table.deal(page, 1)
    table.set_preference("Move with one tap", on=True)
    table.position()

    page.mouse.click(*table.point_on("6S"))

    assert table.position() == deal_1_after("1a")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 800), (2560, 1440)])
def test_the_table_fits_the_window_after_a_resize(page, size):
    table = Table.deal(page, 1)

    page.set_viewport_size({"width": size[0], "height": size[1]})

    for element in (page.locator("[data-card='6S']"), page.locator("[data-slot=S]"), table.moves):
        expect(element).to_be_in_viewport(ratio=1)
    expect(table.button("Menu")).to_be_in_viewport(ratio=1)
    assert page.locator("html").evaluate("it => [it.scrollWidth, it.scrollHeight]") == list(size)
    table.drag("1a")
    assert table.position() == deal_1_after("1a")


def table_at(page, sign_in, board):
    page.emulate_media(reduced_motion="reduce")
    player = sign_in(page, "ada", chosen_preferences={"autoplay": False})
    layout = Layout.objects.create(board=board)
    page.goto(create_game(as_visitor(player), PRACTICE, layout).get_absolute_url())
    table = Table(page)
    return table, table.position()


def test_a_clicked_run_that_is_too_long_is_refused_but_a_clicked_column_is_cut_short(page, sign_in):
    table, start = table_at(page, sign_in, LONG_RUN)

    page.mouse.click(*table.point_on("QH"))
    page.mouse.click(*table.point_on("8"))
    expect(table.notice).to_have_text(
        "That run has 3 cards. With 1 free cell and 0 other empty columns you can move 2."
    )
    assert table.position() == start

    page.mouse.click(table.point_on("QH")[0], 720)
    page.mouse.click(*table.point_on("8"))
    assert table.position() == play_line(start, parse_line("18v2"))


@pytest.mark.parametrize("one_tap", [False, True])
def test_a_double_click_plays_one_card_and_on_a_buried_one_none(page, one_tap):
    table = Table.deal(page, 617)
    table.set_preference("Move with one tap", on=one_tap)
    start = table.position()

    page.mouse.dblclick(*table.point_on("TH"))
    assert table.position() == start
    page.keyboard.press("Escape")
    page.mouse.dblclick(*table.point_on("KS"))
    assert table.stored_state()["seq"] == 1
    assert table.position() == play_line(start, parse_line("2a"))


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_right_click_or_long_press_sends_a_card_home_or_shows_a_buried_one(new_page, by_touch):
    page = new_page(viewport=PHONE, has_touch=by_touch)
    table = Table.deal(page, 1)
    table.turn_autoplay_off()
    page.keyboard.type("6a6b")
    table.position()
    touches = page.context.new_cdp_session(page)

    @contextmanager
    def holding(card):
        x, y = table.point_on(card)
        if by_touch:
            start = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
            touches.send("Input.dispatchTouchEvent", start)
            yield
            touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            page.mouse.move(x, y)
            page.mouse.down(button="right")
            yield
            page.mouse.up(button="right")

    is_in_front = """(card) => {
      const { x, bottom } = card.getBoundingClientRect();
      return card.contains(document.elementFromPoint(x + 10, bottom - 5));
    }"""
    buried = page.locator("[data-card=KD]")
    assert not buried.evaluate(is_in_front)
    with holding("KD"):
        wait_until(lambda: buried.evaluate(is_in_front))
    wait_until(lambda: not buried.evaluate(is_in_front))
    with holding("AC"):
        expect(table.moves).to_have_text("3")

    assert table.position() == deal_1_after("6a 6b 6h")
    expect(table.board.locator(".selected")).to_have_count(0)


def test_a_double_click_works_whatever_is_in_the_hand(page):
    table = Table.deal(page, 1)
    table.turn_autoplay_off()
    for in_hand, card in [("3D", "3D"), ("6S", "2C")]:
        table.position()
        page.mouse.click(*table.point_on(in_hand))
        page.wait_for_timeout(500)
        page.mouse.dblclick(*table.point_on(card))

    assert table.position() == deal_1_after("6a 6b")


LONG_COLUMN = """Foundations: H-A C-A D-A S-A
Freecells: - - - -
: 2C 2D 2H 2S 3C 3D KS QH JS TH 9S 8H 7S 6H 5S 4H
: 3H 3S 4C 4D 4S
: 5C 5D 5H 6C 6D
: 6S 7C 7D 7H 8C
: 8D 8S 9C 9D 9H
: TC TD TS JC
: JD JH QC QD
: QS KC KD KH
"""


def test_the_foot_of_a_long_columns_last_card_takes_a_tap_on_a_low_screen(new_page, sign_in):
    page = new_page(viewport={"width": 640, "height": 360}, has_touch=True)
    table, _ = table_at(page, sign_in, LONG_COLUMN)
    card, strip = (
        page.locator(selector).bounding_box() for selector in ("[data-card='4H']", ".strip")
    )
    foot = card["y"] + card["height"] * 0.8
    assert foot > strip["y"]

    page.touchscreen.tap(card["x"] + card["width"] / 2, foot)

    expect(table.board.locator(".selected")).to_have_attribute("data-card", "4H")


def tap_twice(page, button):
    button.click(trial=True)
    box = button.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


@pytest.mark.parametrize("animated", [False, True])
def test_a_double_tap_opens_or_closes_a_dialog_and_does_no_more(new_page, sign_in, animated):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    ada = sign_in(page, "ada", chosen_preferences={"one_tap": True})
    table = Table.deal(page, 1, animated=animated)

    tap_twice(page, table.button("Hint"))
    expect(table.dialog("Which kind of hint?")).to_be_visible()
    tap_twice(page, table.button("Close"))
    tap_twice(page, table.button("Menu"))
    tap_twice(page, table.button("Give up"))
    expect(table.dialog("Give up this game?")).to_be_visible()
    tap_twice(page, table.button("Keep playing"))

    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(table.board.locator(".selected")).to_have_count(0)
    ada.refresh_from_db()
    assert (ada.chosen_preferences, table.stored_state()["seq"]) == ({"one_tap": True}, 0)

    table.button("Pause").dblclick()
    assert table.stored_state()["status"] == "paused"
