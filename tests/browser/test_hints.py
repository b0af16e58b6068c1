from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.reference import lost_game

# The first search of a test run may have to compile the solver.
SOLVER_TIMEOUT_MS = 90_000


def is_assisted(table):
    table.wait_until_saved()
    return table.page.request.get(f"/api/v1/games/{table.game_id}").json()["assisted"]


def test_a_hint_shows_the_winning_move_and_then_the_others(page):
    table = Table.deal(page, 1)

    page.keyboard.press("h")
    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)
    expect(table.notice).to_contain_text(". It ")
    assert table.board.locator(".hinted").count() >= 2
    table.button("Hint").click()
    expect(table.notice).to_contain_text("Legal move 2 of")

    table.drag("1a")
    expect(table.board.locator(".hinted")).to_have_count(0)
    assert is_assisted(table)
    expect(page.get_by_text("Assisted", exact=True)).to_be_visible()


def test_a_lost_position_offers_the_way_back(page):
    deal, line = lost_game()
    table = Table.deal(page, deal)
    table.turn_autoplay_off()
    for move in line:
        table.type(move)

    page.keyboard.press("h")
    expect(table.notice).to_contain_text("cannot be won", timeout=SOLVER_TIMEOUT_MS)
    table.notice.get_by_role("button", name="Undo").click()
    page.keyboard.press("h")

    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)


def test_in_a_ranked_daily_only_the_winning_move_costs_the_rank(page, sign_in):
    sign_in(page, "marian")
    page.goto("/daily/")
    page.get_by_role("button", name="Play today's deal").click()
    table = Table(page)

    page.keyboard.press("h")
    table.button("Legal moves").click()
    expect(table.notice).to_contain_text("Legal move 1 of")
    assert not is_assisted(table)

    table.type("1a")
    page.keyboard.press("Control+z")
    page.keyboard.press("h")
    table.button("Winning move").click()
    expect(table.notice).to_contain_text("Winning move", timeout=SOLVER_TIMEOUT_MS)
    assert is_assisted(table)
