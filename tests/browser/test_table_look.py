"""What can be seen at the table: on small screens, in high contrast, and in older browsers."""

import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.solver.solving import difficulty_of
from tests.browser.table_driver import Table
from tests.servers import ROOT, wait_until

_SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
  .filter((element) => element.checkVisibility())
  .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
  .filter((element) => parseFloat(getComputedStyle(element).fontSize) < 14)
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


def overlap(first, second):
    return all(
        first[start] < second[start] + second[length] - 1
        and second[start] < first[start] + first[length] - 1
        for start, length in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(
    ("text_size", "windows"),
    [(32, [(360, 640), (640, 360), (820, 1180)]), (16, [(320, 180), (180, 320)])],
)
def test_with_large_text_or_far_zoomed_in_all_is_on_screen_and_apart(page, text_size, windows):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
    table = Table.deal(page, 1)
    assert (table.board.get_attribute("data-face") == "large") == (text_size > 16)

    for width, height in windows:
        page.set_viewport_size({"width": width, "height": height})
        table.position()
        parts = page.locator(".tools .icon:visible, .scores dd:visible, [data-pile=h]").all()
        for part in (*parts, table.button("Undo")):
            expect(part).to_be_in_viewport(ratio=0.99)
        boxes = [part.bounding_box() for part in parts]
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
        assert page.evaluate(_SMALL_TEXT) == []


def test_a_covered_card_shows_its_face_only_while_the_next_is_lifted(page):
    table = Table.deal(page, 1)
    face = page.locator("[data-card='6D'] .face-full")
    table.position()
    expect(face).to_be_hidden()

    page.mouse.move(*table.point_on("6S"))
    page.mouse.down()
    page.mouse.move(5, 700, steps=2)
    expect(face).to_be_visible()
    page.mouse.up()
    expect(face).to_be_hidden()


def test_chromiums_automatic_dark_mode_leaves_black_suits_dark_on_light(new_page, sign_in):
    page = new_page(color_scheme="dark")  # the mode comes with it, and no page can opt out without
    sign_in(page, "ada", chosen_preferences={"theme": "light"})
    Table.deal(page, 1).position()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    suit = page.locator("[data-card='6S'] .index-suit").bounding_box()
    picture = Image.open(BytesIO(page.screenshot(clip=suit))).convert("L")

    middle, corner = (picture.width // 2, picture.height // 2), (1, 1)
    assert picture.getpixel(middle) < 60
    assert picture.getpixel(corner) > 200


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
