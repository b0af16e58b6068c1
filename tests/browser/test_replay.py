import pytest
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from tests.browser.table_driver import BoardView, Table


def deal_1_after(line):
    return play_line(numbered_deal(1), parse_line(line))


@pytest.fixture
def replay(page):
    """A game that went 1a, 2b, undo, 3b, 4c."""
    table = Table.deal(page, 1)
    page.keyboard.type("1a2b")
    page.keyboard.press("Control+z")
    page.keyboard.type("3b4c")
    table.wait_until_saved()
    page.goto(f"/games/{table.game_id}/replay/")
    return BoardView(page)


def test_play_runs_the_final_line_to_its_end(page, replay):
    page.get_by_role("button", name="Play", exact=True).click()

    expect(page.locator("#moves")).to_have_text("3 of 3")
    assert replay.position() == deal_1_after("1a 3b 4c")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_scrubbing_and_keys_go_to_any_move(page, replay):
    page.get_by_role("slider").fill("2")
    assert replay.position() == deal_1_after("1a 3b")

    for key, line in [("ArrowLeft", "1a"), ("End", "1a 3b 4c"), ("Home", "")]:
        page.keyboard.press(key)
        assert replay.position() == deal_1_after(line)


def test_undone_moves_can_be_shown(page, replay):
    page.get_by_label("Show undos").check()

    page.get_by_role("slider").fill("2")

    assert replay.position() == deal_1_after("1a 2b")


def test_a_link_opens_at_a_given_move(page, replay):
    page.goto(f"{page.url}?move=2")

    assert replay.position() == deal_1_after("1a 3b")
