import pytest
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from tests.browser.actions import allow_clipboard, clipboard
from tests.browser.table_driver import BoardView, Table
from tests.factories import casual, win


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
    page.get_by_text("More with this game").click()
    page.get_by_label("Show undos").check()

    page.get_by_role("slider").fill("2")

    assert replay.position() == deal_1_after("1a 2b")


def test_a_link_opens_at_a_given_move(page, replay):
    page.goto(f"{page.url}?move=2")

    assert replay.position() == deal_1_after("1a 3b")


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (360, 640), (640, 360)])
def test_the_move_list_follows_and_the_board_stays_in_sight(new_page, ada, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(f"/games/{win(casual(ada), seconds=90).game.pk}/replay/?move=60")
    current = page.locator("#move-list [aria-current]")
    expect(current).to_be_in_viewport(ratio=0.9)
    for key in ("End", "Home"):
        page.keyboard.press(key)
        expect(current).to_be_in_viewport(ratio=0.9)
    page.locator("#move-list button").last.click()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Play from here")).to_be_disabled()


def test_a_replay_copies_a_challenge(page, ada):
    game = win(casual(ada), seconds=90).game
    allow_clipboard(page)
    page.goto(f"/games/{game.pk}/replay/")
    page.get_by_role("button", name="Send this deal").click()
    expect(page.locator("#shared")).to_contain_text("Copied")
    assert clipboard(page).endswith(f"/games/{game.pk}/challenge/")
