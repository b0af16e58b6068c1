"""A guest takes the lessons on a phone."""

import pytest
from playwright.sync_api import expect

from modes.lessons.course import LESSONS
from tests.browser.accessibility import faults
from tests.browser.actions import Line, type_moves
from tests.browser.table_driver import Table
from tests.modes.lessons.steps import DRILLS, FIRST_WIN

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_OVERFLOW = "(words) => words.scrollHeight - words.clientHeight"


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE, reduced_motion="reduce")


def tap(page, name):
    page.get_by_role("button", name=name).tap()


def go(page, name):
    with page.expect_navigation():
        tap(page, name)
    return Table(page)


def judged(page, status):
    """Whatever is said then must need no scrolling."""
    expect(page.locator("body")).to_have_attribute("data-lesson", status)
    words = page.locator("#tutor-words")
    assert words.evaluate(_OVERFLOW) <= 0, words.inner_text()


@pytest.mark.slow
def test_a_guest_takes_every_lesson_by_touch(phone):
    phone.goto("/")
    table, says = go(phone, "Learn to play"), phone.locator("#says")
    for drill in DRILLS.values():
        assert table.position() == drill.start
        for move in drill.answer.split():
            judged(phone, "open")
            table.tap(move)
        judged(phone, "done")
        expect(says).to_have_text(str(drill.praise))
        expect(table.notice).to_be_empty()
        table = go(phone, "Next:")

    for move, words in FIRST_WIN.steps:
        expect(says).to_have_text(str(words))
        judged(phone, "open")
        table.tap(move)
    tap(phone, "Auto-finish")
    judged(phone, "done")
    expect(phone.get_by_role("link", name="Try the puzzles")).to_be_in_viewport(ratio=1)
    phone.goto("/learn/")
    expect(phone.get_by_role("img", name="Done")).to_have_count(len(LESSONS))
    assert go(phone, "Play an easy game").stored_state()["kind"] == "casual"
    expect(phone.locator("#lessons-offer")).to_be_hidden()


def test_wrong_tries_get_their_nudges(phone):
    line, drill = Line(phone), DRILLS["run-limit"]
    phone.goto("/learn/run-limit/")
    table, says = go(phone, "Play this lesson"), phone.locator("#says")
    for try_move in (table.tap, lambda move: type_moves(phone, [move])):
        try_move("26")
        expect(says).to_have_text(str(drill.refused["run_too_long"]))
        table.tap("b6")
        expect(says).to_have_text(str(drill.nudges[0].says))
        table.tap("c4")
        expect(table.notice).to_have_text("Take that back first.")
        tap(phone, "Take it back")
        judged(phone, "open")

    tap(phone, "Show me")
    expect(table.notice).to_contain_text("10 of spades onto the Jack of diamonds")
    assert faults(phone) == []
    table.tap("c4")
    tap(phone, "Start again")
    assert table.position() == drill.start

    line.cut()
    for move in drill.answer.split():
        table.tap(move)
    expect(says).to_contain_text("when the connection is back")
    line.mend()
    judged(phone, "done")


def test_advice_ends_once_it_has_been_followed(phone):
    phone.goto("/learn/runs/")
    table, says = go(phone, "Play this lesson"), phone.locator("#says")
    type_moves(phone, ["1h"])
    expect(says).to_contain_text("First move the run")
    table.tap("36")
    judged(phone, "open")
    type_moves(phone, ["1h"])
    expect(table.notice).to_contain_text("cannot go home")
    assert says.inner_text() == ""


def test_the_guide_goes_on_after_straying_and_a_reload(phone):
    phone.goto("/learn/first-win/")
    table, says = go(phone, "Play this lesson"), phone.locator("#says")
    for move in ("2a", "3b"):
        table.tap(move)
    table.wait_until_saved()
    judged(phone, "open")
    advice = says.inner_text().removeprefix("You can still win. ")
    phone.reload()
    expect(says).to_have_text(advice)
    expect(phone.locator(".aimed-at")).to_be_visible()
    tap(phone, "Start again")
    expect(says).to_have_text(str(FIRST_WIN.steps[0][1]))


def test_a_newcomer_is_offered_the_lessons_once_and_can_just_play(phone, new_page):
    offer = phone.locator("#lessons-offer")
    phone.goto("/")
    table = go(phone, "Play now")
    expect(offer).to_be_visible()
    table.tap("1a")
    expect(offer).to_be_hidden()
    phone.goto("/")
    go(phone, "New game")
    expect(offer).to_be_hidden()

    (other := new_page(**PHONE)).goto("/")
    go(other, "Play now")
    tap(other, "No thanks")
    expect(other.locator("#lessons-offer")).to_be_hidden()
