"""A badge at the end of the game, or the lesson, that earns it."""

from playwright.sync_api import expect

from tests.factories import casual, client_of, win
from tests.modes.lessons.steps import Learner
from tests.profiles.steps import store_lessons


def test_a_badge_takes_the_pictures_place_and_moves_no_button(page, sign_in):
    ada, held = sign_in(page, "ada"), []
    page.route("**/progress/", lambda route: held.append(route))
    page.goto(win(casual(ada)).game.get_absolute_url())
    expect(page.locator("#result-news")).to_contain_text("Your first win!")
    button = page.locator("#result-dialog .choices .primary:visible")
    before = button.bounding_box()
    held[0].continue_()
    page.unroute("**/progress/")
    expect(page.locator("#result-earned")).to_contain_text("Badge: First win")
    expect(page.locator('.moment > [data-outcome="won"]')).to_be_hidden()
    assert button.bounding_box() == before

    store_lessons(ada, range(9))
    tenth = Learner(client_of(ada), "home")
    tenth.do(*tenth.lesson.answer.split())
    page.goto(f"/games/{tenth.id}/")
    expect(page.get_by_text("Badge: Ten lessons")).to_be_visible()
