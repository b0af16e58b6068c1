from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.reference import solution


def test_a_game_is_won_by_keyboard_alone(page):
    table = Table.deal(page, 2)

    table.play_until_finishable(solution(2), table.type)
    page.keyboard.press("f")

    expect(table.dialog("You won")).to_be_visible()


def test_undo_takes_back_a_move_with_its_autoplay_and_redo_repeats_both(page):
    table = Table.deal(page, 1)
    table.type("6a")
    before = table.position()
    table.type("6b")
    after = table.position()
    expect(table.announcements).to_have_text("2 of clubs to free cell b. Then 3 cards went home.")

    for redo in ("Control+y", "Control+Shift+Z"):
        page.keyboard.press("Control+z")
        assert table.position() == table.stored_position() == before
        page.keyboard.press(redo)
        assert table.position() == table.stored_position() == after

    expect(table.undos).to_have_text("2")


def test_arrows_and_space_move_a_card_between_labelled_piles(page):
    table = Table.deal(page, 1)

    for key in ("ArrowRight", "ArrowRight", "Space", "ArrowUp", "Space"):
        page.keyboard.press(key)

    expect(table.button("Free cell b: 9 of clubs")).to_be_focused()


def test_moves_and_questions_can_be_typed(page):
    table = Table.deal(page, 1)
    page.keyboard.press("/")

    page.keyboard.type("1d\nwhere is the 6 of spades?\n")
    expect(table.announcements).to_have_text("The 6 of spades is in free cell d.")

    page.keyboard.type("where 3s\n")
    expect(table.announcements).to_have_text("The 3 of spades is in column 1, under 1 card.")


def test_the_question_mark_lists_the_keys_and_play_waits_meanwhile(page):
    table = Table.deal(page, 1)

    page.keyboard.type("?1a")

    expect(table.dialog("Keys")).to_be_visible()
    expect(table.moves).to_have_text("0")
