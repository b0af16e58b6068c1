import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import Table
from tests.factories import DAILY_DEAL, attempt, make_daily
from tests.reference import solution

NO_AUTOPLAY = {"chosen_preferences": {"autoplay": False}}


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_ranked_daily_is_won_by_ear(page, sign_in):
    page.goto(attempt(sign_in(page, "louis", **NO_AUTOPLAY), make_daily()).game.get_absolute_url())
    table = Table(page)
    page.get_by_label("Type a move").focus()

    def say(text):
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
        return table.announcements.inner_text()

    assert say("1") == page.get_by_role("button", name="Column 1:").get_attribute("aria-label")
    assert say("home").startswith("Foundation of clubs: empty")
    assert any("Auto-finish is ready" in say(move) for move in solution(DAILY_DEAL))
    say("finish")

    expect(table.dialog("You won").get_by_text("#1 of 1")).to_have_count(2)


@pytest.mark.parametrize(
    "keys", ["1:Digit1 ф:KeyA я:KeyZ", "&:Digit1 a:KeyQ z:KeyW"], ids=["Russian", "French"]
)
def test_a_move_and_its_undo_are_keyed_on_other_layouts(page, keys):
    table, keyboard = Table.deal(page, 1), page.context.new_cdp_session(page)

    for pressed, control in zip(keys.split(), (0, 0, 2), strict=True):
        key, code = pressed.split(":")
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": control}
        keyboard.send("Input.dispatchKeyEvent", event)

    expect(table.undos).to_have_text("1")
