import re

from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.engine.history import Action, PlayerCommand
from games.engine.moves import parse_line
from games.engine.rules import positions_along
from games.solver.solving import decide
from tests.browser.actions import press, type_moves
from tests.browser.table_driver import BoardView, Table
from tests.factories import casual, do
from tests.reference import lost_game


def lose_on_purpose(page):
    deal, line = lost_game()
    table = Table.deal(page, deal)
    table.turn_autoplay_off()
    for move in line:
        table.type(move)
    positions = positions_along(numbered_deal(deal), parse_line(" ".join(line)))
    return table, positions, [decide(position) for position in positions].index("lost")


def test_a_lost_game_shows_its_losing_move_and_a_win_from_before_it(page):
    table, positions, losing_move = lose_on_purpose(page)
    table.button("Menu").click()
    table.button("Give up").click()
    table.dialog("Give up this game?").get_by_role("button", name="Give up").click()
    table.dialog("Not this time").get_by_role("link", name="See what went wrong").click()

    heading = page.get_by_role("heading", name=f"Move {losing_move} was the turning point")
    expect(heading).to_be_visible(timeout=60_000)
    assert BoardView(page).position() == positions[losing_move - 1]
    page.get_by_role("button", name="Show a better move").click()
    expect(page.locator(".arrow")).to_have_count(2)
    page.get_by_role("button", name="Follow that line").click()
    expect(page.locator(".arrow.played")).to_have_count(0)
    page.keyboard.press("End")
    assert BoardView(page).position().is_won
    page.get_by_role("button", name="Show it").click()
    assert BoardView(page).position() == positions[losing_move - 1]

    press(page, "Play from here")
    assert Table(page).position() == positions[losing_move - 1]


def test_a_planted_mistake_gets_its_reason_and_is_retried_on_a_phone(new_page, sign_in):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, reduced_motion="reduce")
    game = do(casual(sign_in(page, "ada"), 9), "1a", "2b", "3c", "4d", "resign").game
    page.goto(f"/analysis/?game={game.pk}")

    heading = page.get_by_role("heading", name="Move 4 was the turning point")
    expect(heading).to_be_in_viewport(ratio=1, timeout=60_000)
    expect(page.locator(".reason").first).to_have_text("This filled your last free cell.")
    expect(page.locator(".reason").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#move-list .sign")).to_have_text(["?", "?", "?", "??"])
    expect(page.locator("#caption")).to_have_text("Before move 4")
    expect(page.locator(".card.played")).to_have_attribute(
        "data-card", str(numbered_deal(9).columns[3][-1])
    )
    expect(page.locator(".arrow")).to_have_count(1)  # the other would give away a retry's answer
    expect(page.locator("#move-list .other").last).to_have_text("or a better move")
    retry = page.get_by_role("button", name="Retry from here")
    expect(retry).to_be_in_viewport(ratio=1)

    # Someone who steps while the review is on its way keeps their place.
    held = []
    page.route("**/analysis/review/*/", lambda route: held.append(route), times=1)
    with page.expect_request("**/analysis/review/*/"):
        page.goto(f"/analysis/?game={game.pk}")
    press(page, "Next move")
    held[0].continue_()
    expect(heading).to_be_visible()
    expect(page.locator("#move-list [aria-current]")).to_contain_text("1 ")

    study = page.url
    retry.click()
    table, verdict = Table(page), page.locator("#answer")
    expect(page.locator("#task")).to_contain_text("Move 4 of the game: the")
    table.tap("4d")
    expect(verdict).to_contain_text("That was the move in the game")
    page.reload()
    expect(verdict).to_contain_text("That was the move in the game")
    press(page, "Try again")
    expect(verdict).to_be_hidden()
    expect(table.button("Try again")).to_be_hidden()

    press(page, "Show the move")
    expect(page.locator("#board .hinted")).to_have_count(2)
    table.tap(page.request.get(f"/api/v1/games/{table.game_id}/retry").json()["better"])
    expect(verdict).to_contain_text("Good move")
    page.get_by_role("link", name="Back to review").click()
    expect(page).to_have_url(study)


def test_a_dead_end_leads_to_the_review(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    table = Table.deal(page, 1)
    type_moves(page, ["1a", "2b", "3c", "4d"])
    expect(table.notice).to_contain_text("No moves left.")
    press(page, "Review")
    press(page, "Keep playing")
    press(page, "Review")
    table.dialog("Give up this game?").get_by_role("button", name="Give up").click()
    expect(page.locator(".finding").first).to_be_visible(timeout=60_000)


def test_the_review_marks_no_move_that_autoplay_made(page, sign_in):
    play = casual(sign_in(page, "ada"), 2)
    for move in parse_line("1a 2b 3c 4d"):
        play.commit(play.prepare(PlayerCommand(Action.MOVE, move, autoplay=True)))
    page.goto(f"/analysis/?game={do(play, 'resign').game.pk}")

    marked = page.locator("#move-list button:has(.sign)")
    expect(marked.first).to_contain_text("to cell", timeout=60_000)
    expect(page.locator("#move-list li:not(.other)", has_text="home")).to_have_count(2)
    expect(marked.filter(has_text=re.compile(r"\d \S+ home"))).to_have_count(0)


def test_the_light_costs_the_rank_and_leads_back_from_a_lost_position(page):
    table, positions, losing_move = lose_on_purpose(page)

    table.set_preference(re.compile("Still winnable"), on=True)
    table.button("Lost: go back").click()

    expect(table.button("Still winnable")).to_be_visible()
    assert table.stored_position() == positions[losing_move - 1]
    assert page.request.get(f"/api/v1/games/{table.game_id}").json()["assisted"]
