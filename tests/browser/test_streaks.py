import re

import pytest
from playwright.sync_api import expect

from games.engine.deals import numbered_deal
from games.engine.moves import format_line
from games.engine.rules import legal_moves, play
from games.engine.variants import parse_variant
from games.models import Game, Layout
from modes.streaks import dealing
from tests.browser.actions import allow_clipboard, clipboard, press, type_moves, unfold_result
from tests.browser.table_driver import Table
from tests.factories import attempt, make_daily, streak_game, win


def line_to_a_dead_end(start):
    """The shortest."""
    lines, seen = [(start, ())], {start}
    for position, line in lines:
        if not (moves := legal_moves(position)):
            return format_line(line).split()
        for move in moves:
            if (after := play(position, move)) not in seen:
                seen.add(after)
                lines.append((after, (*line, move)))
    raise AssertionError("No line leads to one.")


@pytest.mark.slow
def test_a_streak_is_built_lost_and_reviewed(new_page, sign_in, monkeypatch):
    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    ada = sign_in(page, "ada", chosen_preferences={"autoplay": False})
    page.goto("/streak/?variant=8x2")
    expect(page.get_by_text("There is no undo.")).to_be_visible()
    press(page, "Start a streak")
    for wins in (0, 1):
        table = Table(page)
        expect(page.get_by_label("Your streak").locator("p:visible")).to_contain_text(
            f"{wins} in a row"
        )
        expect(table.button("Undo")).to_be_hidden()
        type_moves(page, Game.objects.get(pk=table.game_id).layout.solution.split())
        expect(table.dialog("You won")).to_contain_text("2 in a row" if wins else "has begun")
        if wins:  # a known deal, so that the solver is sure to find the move that loses it
            known = Layout.of(numbered_deal(2, parse_variant("8x2")))
            monkeypatch.setattr(dealing, "fresh_layout", lambda *_, known=known: known)
            streak_game(ada, "8x2")
        with page.expect_navigation():
            press(page, "Next deal")

    table = Table(page)
    table.button("Menu").click()
    table.dialog("Win streak").get_by_role("button", name="Give up").click()
    expect(table.dialog("Give up this game?")).to_contain_text("Your streak goes back to 0")
    expect(table.button("New game")).to_have_count(0)
    press(page, "Keep playing")
    type_moves(page, line_to_a_dead_end(table.position()))
    table.wait_until_saved()
    for distraction in (lambda: type_moves(page, ["11"]), page.reload):
        distraction()
        expect(table.notice).to_contain_text("No moves left. With no undo, this game is lost.")
    press(page, "End the game")
    expect(table.dialog("Not this time").get_by_text("Your streak ended at 2")).to_be_visible()

    expect(page.locator("#result-dialog .primary:visible")).to_have_text("See what went wrong")
    unfold_result(page)
    page.get_by_role("link", name="This streak's games").click()
    expect(page.get_by_role("heading", name="It ended at 2")).to_be_visible()
    expect(page.get_by_role("link", name="Replay")).to_have_count(3)
    expect(page.locator("#finding")).to_contain_text("would have kept it winnable", timeout=60_000)
    expect(page.locator("#finding")).to_contain_text(re.compile(r"\. (This|No one fault) "))
    expect(page.locator("#losing-board .hinted")).to_have_count(2)
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator(".mine")).to_contain_text("2 wins")
    page.get_by_role("link", name="Play a win streak").click()
    expect(page.locator("#current, #best")).to_have_text(["0", "2"])


def test_the_result_of_a_daily_shows_the_streak_and_shares(page, sign_in):
    game = win(attempt(sign_in(page, "ada"), daily := make_daily()), seconds=95).game
    allow_clipboard(page)
    held = []
    page.route("**/standing", lambda route: held.append(route), times=1)
    page.emulate_media(reduced_motion="reduce")
    with page.expect_request("**/standing"):
        page.goto(game.get_absolute_url())
    dialog = Table(page).dialog("You won")
    next_game = dialog.locator(".primary:visible")
    place = next_game.bounding_box()
    held[0].continue_()
    expect(dialog).to_contain_text("Your daily streak is 1 day.")
    expect(next_game).to_have_text("New game")
    assert next_game.bounding_box() == place
    expect(dialog.get_by_text("1:35")).to_be_hidden()
    press(page, "Share")
    expect(page.locator("#result-shared")).to_contain_text("Copied")
    assert "1:35" in clipboard(page)
    assert clipboard(page).endswith(daily.get_absolute_url())
