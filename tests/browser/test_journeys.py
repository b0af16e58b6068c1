"""The site from end to end, as a visitor meets it."""

from playwright.sync_api import expect

from games.models import Daily
from tests.browser.table_driver import BoardView, Table


def test_a_new_player_wins_the_daily_finds_their_ranks_and_watches_the_replay(page):
    page.emulate_media(reduced_motion="reduce")
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("marian")
    page.get_by_label("Password").fill("four free cells")
    page.get_by_role("button", name="Sign up").click()
    page.goto("/daily/")
    page.get_by_role("button", name="Play today's deal").click()

    table = Table(page)
    opening = table.position()
    date = page.request.get(f"/api/v1/games/{table.game_id}").json()["daily"]
    table.turn_autoplay_off()
    table.play_until_finishable(Daily.objects.get(date=date).solution.split(), table.drag)
    table.button("Auto-finish").click()

    result = table.dialog("You won")
    expect(result.get_by_text("#1 of 1")).to_have_count(2)
    moves = int(table.moves.inner_text())
    result.get_by_role("link", name="Leaderboards").click()
    for caption in ("Fastest", "Fewest moves"):
        row = page.get_by_role("table", name=caption).get_by_role("row").filter(has_text="marian")
        expect(row).to_be_visible()
    row.get_by_role("link", name="Replay").click()

    replay = BoardView(page)
    assert replay.position() == opening
    for _ in range(moves - 1):
        page.keyboard.press("ArrowRight")
    assert replay.position().cards_home == 51
    page.get_by_role("button", name="Next move").click()
    assert replay.position().is_won


def test_a_guest_plays_with_one_click_from_the_home_page(page):
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    table = Table(page)
    opening = table.position()

    table.drag("1a")

    assert table.position() == table.stored_position() != opening
