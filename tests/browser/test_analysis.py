"""The analysis board and its editor."""

import re

from playwright.sync_api import expect

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.names import card_name
from games.engine.piles import CELL_NAMES
from games.engine.rules import play_line
from tests.browser.actions import press
from tests.browser.table_driver import BoardView, Table
from tests.factories import casual, do
from tests.reference import solution

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "reduced_motion": "reduce"}
WINS = re.compile(r"Wins in \d+ moves?")


def moves_listed(page):
    """Without the reasons, which say "your" only to the game's player."""
    return [text.splitlines()[0] for text in page.locator("#move-list li").all_inner_texts()]


def test_a_position_is_entered_by_touch_and_followed_to_a_win(new_page):
    position = play_line(numbered_deal(1), parse_line(" ".join(solution(1)[:80])))
    page = new_page(**TABLET)
    page.goto("/analysis/")
    page.get_by_role("link", name="Enter your cards").tap()
    board, advice = BoardView(page), page.locator("#advice")
    expect(advice).to_contain_text("the most buried first")
    deck = {
        name: (x, y)
        for name, x, y in page.locator("#deck button").evaluate_all("""(all) => all.map((it) => {
          const { x, y, width, height } = it.getBoundingClientRect();
          return [it.ariaLabel, x + width / 2, y + height / 2];
        })""")
    }
    board.position()
    piles = zip("12345678" + CELL_NAMES, [*position.columns, *zip(position.cells)], strict=False)
    for name, cards in piles:
        page.touchscreen.tap(*board.point_on(name))
        for card in filter(None, cards):
            page.touchscreen.tap(*deck[str(card_name(card))])
    expect(advice).to_have_text(f"{position.cards_home} cards are still to be placed.")
    expect(page.get_by_role("button", name="Analyse")).to_be_disabled()
    page.reload()
    page.get_by_role("button", name="The rest are home").tap()
    page.get_by_role("button", name="Analyse").tap()

    caption = page.locator("#caption")
    expect(caption).to_contain_text(WINS)
    assert board.position() == position
    expect(page.locator("#choices")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".of-pile:visible")).to_have_count(len(list(position.exposed_cards())))
    while caption.inner_text() != "Every card is home.":
        page.get_by_role("button", name="Best move").tap()
    assert board.position().is_won


def test_a_lost_games_saving_move_is_in_a_branch_that_another_browser_opens(new_page, sign_in):
    page = new_page(**TABLET)
    game = do(casual(sign_in(page, "ada"), 9), "1a", "2b", "3c", "4d", "resign").game
    page.goto(f"/games/{game.pk}/replay/?move=4#review")
    board, caption = BoardView(page), page.locator("#caption")
    expect(page.locator("#move-list .sign.lost")).to_be_visible(timeout=60_000)
    expect(caption).to_contain_text("Lost")

    page.locator("#move-list li:has(.sign.lost) + .other button").tap()
    expect(caption).to_contain_text(WINS)
    saved = board.position()
    page.keyboard.press("End")
    assert board.position().is_won
    page.keyboard.press("Home")
    board.tap("8a")
    press(page, "Delete it")
    press(page, "Put it back")
    press(page, "Leave branch")
    page.locator("#move-list button:has(.sign.lost)").tap()
    page.keyboard.press("ArrowDown")
    press(page, "Make it main")
    assert board.position() == saved
    link, listed = page.url, moves_listed(page)

    press(page, "Play from here")
    assert Table(page).position() == saved
    page.go_back()
    other = new_page(**TABLET)
    other.goto(link)
    for each in (page, other):
        expect(each.locator("#move-list .other .sign.lost")).to_be_visible()
        assert (BoardView(each).position(), moves_listed(each), each.url) == (saved, listed, link)

    press(other, "Menu")
    with other.expect_download() as saving:
        press(other, "Export")
    other.get_by_role("link", name="Paste a game").click()
    other.get_by_label("Or choose a file").set_input_files(saving.value.path())
    press(other, "Analyse it")
    tree = re.search("&moves=[^&]+&", link)[0]
    expect(other).to_have_url(re.compile(re.escape(tree)))


def test_the_engine_asks_before_it_costs_a_rank_and_the_table_hears_of_it(page, sign_in):
    game = do(casual(sign_in(page, "ada"), 9), "1a", "2b", "3c").game
    page.goto(game.get_absolute_url())
    table = Table(page)
    study = page.context.new_page()
    study.goto("/analysis/edit/")
    study.get_by_label("Or type them").press_sequentially("7h10♠\n7h qd")
    expect(study.locator("#advice")).to_have_text("The 7 of hearts is already in column 1.")
    press(study, "Move it here")
    press(study, "10 of spades")  # which is in another column, and stays there
    press(study, "Queen of diamonds")
    board = BoardView(study)
    board.position()
    study.get_by_role("button", name="2 of clubs", exact=True).hover()
    study.mouse.down()
    study.mouse.move(*board.point_on("a"), steps=2)
    study.mouse.up()
    expect(study).to_have_url(re.compile(r"board=0000\.2C-{6}\.TS\.7H\.{6}$"))
    study.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        format_board(table.position()),
    )

    expect(study.locator("#engine-note")).to_contain_text("becomes assisted")
    assert not table.stored_state()["assisted"]
    press(study, "Use the engine")
    expect(study.locator("#choices li").last).to_contain_text("Loses")
    expect(page.locator("#assisted")).to_be_visible()

    study.get_by_role("switch", name="Engine").uncheck()
    study.reload()
    expect(study.locator("#engine-note")).to_contain_text("The engine is off")
    expect(study.locator(".verdict-sign, .arrow")).to_have_count(0)
