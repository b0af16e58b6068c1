"""Reviews, analysis, replays, imports, lessons and puzzles, in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import type_moves
from tests.browser.pseudo import PSEUDO_PHONE, pseudo_faults
from tests.factories import casual, do
from tests.modes.puzzles.steps import FINISH, store, without_the_starter_set


@pytest.mark.slow
def test_every_word_is_marked_and_fits(new_page, sign_in):
    page, found = new_page(**PSEUDO_PHONE, reduced_motion="reduce"), []
    game = do(casual(sign_in(page, "ada"), 9), "1a", "2b", "3c", "4d", "resign").game
    without_the_starter_set()
    puzzle = store(FINISH)

    def look(path=None, *, once=None):
        if path:
            page.goto(path)
        if once:
            expect(page.locator(once).first).to_be_visible(timeout=60_000)
        found.extend(pseudo_faults(page, names=["ada"]))

    def go(selector):
        with page.expect_navigation():
            page.locator(selector).first.click()

    look(f"/games/{game.pk}/replay/", once="#move-list li")
    look(f"/analysis/?game={game.pk}", once=".finding")
    page.locator("#whole-review summary").first.click()
    look()
    page.locator("[data-panel=engine-panel]").click()
    look(once="#choices button")
    page.locator("[data-action=menu]").click()
    look(once="#menu-dialog")
    page.goto(f"/analysis/?game={game.pk}")
    go("[form=retry]")
    look(once="#show-better:enabled")
    page.locator("#show-better").click()
    look(once="#verdict-detail")

    look("/analysis/edit/", once="#deck button")
    look("/analysis/paste/")
    page.goto("/import/")
    page.locator("textarea").fill("#617\n12")
    go("[name=play]")
    look(once=".notice.error")

    look("/learn/")
    look("/learn/cells/")
    go(".showcase [name=lesson]")
    look(once="#show-me:enabled")
    type_moves(page, ["21"])
    look(once="#take-back")

    look(puzzle.get_absolute_url())
    go(".showcase button")
    look(once=".card")
    page.locator("[data-action=concede]").click()
    page.locator("#give-up-dialog .danger").click()
    look(once="#why")
    page.locator("[data-action=answer]").click()
    look(once="#answer-step")
    look("/puzzles/")
    assert not found, "\n".join(dict.fromkeys(found))
