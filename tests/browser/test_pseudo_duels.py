"""Duels, shared tables, reactions and the ways to play a friend, in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from modes.duels import challenges
from tests.browser.pseudo import PSEUDO_PHONE, pseudo_faults
from tests.browser.table_driver import Table
from tests.factories import as_visitor
from tests.modes.duels.steps import begin, end, games_of, rated_duel, recording_of, seek
from tests.modes.tables.steps import make_table, move, win_quickly
from tests.reactions.steps import react

NAMES = ["ada", "ben", "Tom"]


@pytest.mark.slow
def test_nothing_is_unmarked_or_cut_off(new_page, sign_in):
    page, english = new_page(**PSEUDO_PHONE, reduced_motion="reduce"), new_page()
    guest = new_page(**PSEUDO_PHONE, reduced_motion="reduce")
    ada, ben, found = sign_in(page, "ada"), sign_in(english, "ben"), []

    def check(path=None, on=page):
        found.extend(pseudo_faults(on, path, names=NAMES))

    won = rated_duel(ada, ben)
    react(ben, games_of(won).get(player=ada))
    against_a_bot = recording_of(ada)
    challenge = challenges.challenge(as_visitor(ben), "ada").id
    win_quickly(make_table(ada, ben))
    table = make_table(ada, ben, turns="alternate")
    for path in (
        *(f"/duels/{duel_id}/" for duel_id in (won, against_a_bot, challenge)),
        *("/duels/", "/friend/turns/", "/players/ben/play/", "/tables/", "/tables/won/"),
    ):
        check(path)
    for path in ("/duels/", "/friend/", table.get_absolute_url()):
        check(path, guest)

    challenges.accept(as_visitor(ada), challenge)
    begin(challenge)
    page.goto(f"/duels/{challenge}/")
    expect(page.locator("#duel-lead")).not_to_be_empty()
    check()
    end(ada, challenge, None)
    page.reload()
    expect(page.locator("#duel-result .versus")).to_be_visible()
    check()
    check(f"/duels/{seek(ada)}/")

    # Each is told the same news in their own language.
    for reader in (page, english):
        reader.goto(table.get_absolute_url())
        expect(reader.locator("body")).not_to_have_attribute("data-stage", "opening")
    guest.locator("#guest-name").fill("Tom")
    guest.locator(".sit-down .primary").click()
    expect(english.locator("#table-word")).to_have_text("Guest Tom has sat down.")
    expect(page.locator("#table-word")).to_contain_text("Tom")
    check()
    Table(english).type("1a")
    expect(page.locator("body")).to_have_attribute("data-stage", "offered")
    check()
    for action in ("say", "people"):
        guest.locator(f".tool[data-action={action}]").click()
        check(on=guest)
        guest.keyboard.press("Escape")
    move(table, 2, "resign")
    page.reload()
    expect(page.locator("#result-people li")).to_have_count(3)
    check()
    assert found == []
