"""What can be seen at the table: on small screens, in high contrast, and in older browsers."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.solver.solving import difficulty_of
from tests.browser.table_driver import Table
from tests.servers import ROOT, wait_until

_SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
  .filter((element) => element.checkVisibility())
  .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
  .filter((element) => parseFloat(getComputedStyle(element).fontSize) < 12)
  .map((element) => element.outerHTML)"""


@pytest.mark.parametrize("size", [(360, 640), (390, 844), (640, 360), (1280, 800)])
def test_no_message_covers_a_card_and_no_label_is_small(new_page, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    table = Table.deal(page, 617)
    table.set_preference("Still winnable", on=True)
    page.keyboard.type("2a834b4642271c5d")

    def top_of(element):
        expect(element).to_be_visible()
        return element.bounding_box()["y"]

    tops = [top_of(table.button("Lost: go back"))]
    page.keyboard.press("h")
    expect(table.notice).to_contain_text("cannot be won")
    page.keyboard.press("h")
    tops.append(top_of(table.notice))

    board = table.board.bounding_box()
    assert min(tops) >= board["y"] + board["height"] - 1
    assert page.evaluate(_SMALL_TEXT) == []
    page.keyboard.press("F2")
    expect(table.dialog("Deal 617")).to_contain_text(difficulty_of(numbered_deal(617)).title())
    assert page.evaluate(_SMALL_TEXT) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_in_high_contrast_cards_have_edges_and_red_is_not_black(new_page, scheme):
    page = new_page(forced_colors="active", color_scheme=scheme)
    Table.deal(page, 1)

    def look_of(selector):
        return page.locator(selector).evaluate("""(element) => {
          const { color, backgroundColor, boxShadow, borderTopWidth } = getComputedStyle(element);
          return { color, backgroundColor, boxShadow, borderTopWidth };
        }""")

    red, black = look_of("[data-card='6H']"), look_of("[data-card='6S']")
    assert (red["color"], black["color"]) == ("rgb(208, 0, 0)", "rgb(0, 0, 0)")
    assert black["backgroundColor"] == "rgb(255, 255, 255)"
    assert black["boxShadow"].startswith("rgb(0, 0, 0) 0px 0px 0px 2px")
    assert look_of("[data-slot=a]")["borderTopWidth"] == "2px"


def test_audio_that_the_system_has_suspended_is_resumed_by_the_next_touch(page):
    page.add_init_script("""window.AudioContext = class extends AudioContext {
      constructor() { super(); window.audio = this; }
    }""")
    table = Table.deal(page, 1)
    table.set_preference("Sounds", on=True)
    page.evaluate("audio.resume().then(() => audio.suspend())")

    page.mouse.click(640, 700)

    wait_until(lambda: page.evaluate("audio.state") == "running")


def test_no_colour_needs_light_dark_which_ios_16_lacks():
    sheets = ROOT.glob("static/css/*/*")
    assert not [sheet for sheet in sheets if re.search(r"light-dark\([^)]", sheet.read_text())]
