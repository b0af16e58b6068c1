import pytest
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from tests.browser.table_driver import Table
from tests.reference import solution

PHONE = {"width": 360, "height": 640}


def deal_1_after(line):
    return play_line(numbered_deal(1), parse_line(line))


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
